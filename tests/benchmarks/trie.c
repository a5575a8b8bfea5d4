/* Baseline: a plain trie in C. Usage: trie WORDS PUZZLE, both in a-z; writes the listing. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { int next[26], word; } Node;
typedef struct { char *text; size_t length; unsigned *places; size_t count, room; } Word;

static const char *NAMES[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
static const int DOWN[] = {-1, -1, 0, 1, 1, 1, 0, -1}, ACROSS[] = {0, 1, 1, 1, 0, -1, -1, -1};

static char *slurp(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) exit(2);
    fseek(file, 0, SEEK_END);
    *size = ftell(file);
    rewind(file);
    char *text = calloc(*size + 1, 1);
    if (fread(text, 1, *size, file) != *size) exit(2);
    return text;
}

static int by_text(const void *a, const void *b) { return strcmp(((Word *)a)->text, ((Word *)b)->text); }

static char *put_number(char *out, unsigned number) {
    char digits[12];
    int count = 0;
    do digits[count++] = '0' + number % 10; while (number /= 10);
    *out++ = ' ';
    while (count) *out++ = digits[--count];
    return out;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    size_t size, word_count = 0;
    char *list = slurp(argv[1], &size);
    Word *words = calloc(size, sizeof *words);
    for (char *text = strtok(list, "\n"); text; text = strtok(NULL, "\n"))
        words[word_count++] = (Word){.text = text, .length = strlen(text)};
    qsort(words, word_count, sizeof *words, by_text);

    Node *nodes = calloc(size + 1, sizeof *nodes);
    int node_count = 1;
    for (size_t w = 0; w < word_count; w++) {
        int node = 0;
        for (char *c = words[w].text; *c; c++) {
            if (!nodes[node].next[*c - 'a']) nodes[node].next[*c - 'a'] = node_count++;
            node = nodes[node].next[*c - 'a'];
        }
        nodes[node].word = w + 1;
    }

    char *puzzle = slurp(argv[2], &size);
    int rows = strtol(puzzle, &puzzle, 10), cols = strtol(puzzle, &puzzle, 10), width = cols + 1;
    char *grid = (char *)calloc(size + 2 * width + 2, 1) + width + 1; /* line ends are the side border */
    memcpy(grid, puzzle + 1, (size_t)rows * width);
    for (int cell = 0; cell < rows * width; cell++)
        for (int way = 0; way < 8; way++) {
            int stride = DOWN[way] * width + ACROSS[way], node = 0;
            for (char *c = grid + cell; *c >= 'a' && (node = nodes[node].next[*c - 'a']); c += stride) {
                if (!nodes[node].word) continue;
                Word *word = &words[nodes[node].word - 1];
                if (word->count == word->room)
                    word->places = realloc(word->places, (word->room = word->room * 2 + 8) * sizeof(unsigned));
                word->places[word->count++] = cell * 8 + way;
            }
        }

    static char buffer[1 << 17];
    char *out = buffer;
    for (Word *word = words; word < words + word_count; word++)
        for (size_t i = 0; i < word->count; i++) {
            unsigned cell = word->places[i] / 8;
            out = (char *)memcpy(out, word->text, word->length) + word->length;
            out = put_number(put_number(out, cell / width), cell % width);
            *out++ = ' ';
            for (const char *c = NAMES[word->places[i] % 8]; *c; c++) *out++ = *c;
            *out++ = '\n';
            if (out - buffer > 1 << 16) fwrite(buffer, 1, out - buffer, stdout), out = buffer;
        }
    fwrite(buffer, 1, out - buffer, stdout);
    return 0;
}
