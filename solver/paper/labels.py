"""A sheet's own words, in each language. The translations are a model's."""

from typing import NamedTuple


class Labels(NamedTuple):
    name: str
    date: str
    key: str
    untitled: str
    version: str
    not_found: str
    leftover: str
    message: str  # on the key
    find_message: str
    # Which ways the words run:
    across: str
    down: str
    straight: str
    diagonal: str
    any_way: str
    bent: str


LABELS = {
    "en": Labels(
        *("Name:", "Date:", "Answer key", "Word search", "Version", "Not found", "Leftover letters", "Hidden message"),
        "The first letters that are left over spell a message:",
        "Find all the words. They run across.",
        "Find all the words. They run down.",
        "Find all the words. They run across and down.",
        "Find all the words. They may run across, down or diagonally.",
        "Find all the words. They may run in any direction, even backwards.",
        "Words may bend at any letter.",
    ),
    "es": Labels(
        *("Nombre:", "Fecha:", "Soluciones", "Sopa de letras", "Versión", "Sin encontrar", "Letras sobrantes"),
        "Mensaje oculto",
        "Las primeras letras que sobran forman un mensaje:",
        "Busca todas las palabras. Están en horizontal.",
        "Busca todas las palabras. Están en vertical.",
        "Busca todas las palabras. Están en horizontal y en vertical.",
        "Busca todas las palabras. Pueden estar en horizontal, en vertical o en diagonal.",
        "Busca todas las palabras. Pueden ir en cualquier dirección, incluso al revés.",
        "Las palabras pueden girar en cualquier letra.",
    ),
    "fr": Labels(
        *("Nom :", "Date :", "Corrigé", "Mots mêlés", "Version", "Introuvables", "Lettres restantes", "Message caché"),
        "Les premières lettres restantes forment un message :",
        "Trouve tous les mots. Ils sont à l’horizontale.",
        "Trouve tous les mots. Ils sont à la verticale.",
        "Trouve tous les mots. Ils sont à l’horizontale et à la verticale.",
        "Trouve tous les mots. Ils peuvent être à l’horizontale, à la verticale ou en diagonale.",
        "Trouve tous les mots. Ils peuvent aller dans tous les sens, même à l’envers.",
        "Les mots peuvent tourner à chaque lettre.",
    ),
    "de": Labels(
        *("Name:", "Datum:", "Lösung", "Wortsuchrätsel", "Version", "Nicht gefunden", "Übrige Buchstaben"),
        "Versteckte Botschaft",
        "Die ersten übrigen Buchstaben ergeben eine Botschaft:",
        "Finde alle Wörter. Sie stehen waagerecht.",
        "Finde alle Wörter. Sie stehen senkrecht.",
        "Finde alle Wörter. Sie stehen waagerecht und senkrecht.",
        "Finde alle Wörter. Sie können waagerecht, senkrecht oder diagonal stehen.",
        "Finde alle Wörter. Sie können in jede Richtung laufen, auch rückwärts.",
        "Die Wörter können bei jedem Buchstaben abbiegen.",
    ),
    "nl": Labels(
        *("Naam:", "Datum:", "Oplossing", "Woordzoeker", "Versie", "Niet gevonden", "Overgebleven letters"),
        "Verborgen boodschap",
        "De eerste overgebleven letters vormen een boodschap:",
        "Zoek alle woorden. Ze staan horizontaal.",
        "Zoek alle woorden. Ze staan verticaal.",
        "Zoek alle woorden. Ze staan horizontaal en verticaal.",
        "Zoek alle woorden. Ze kunnen horizontaal, verticaal of diagonaal staan.",
        "Zoek alle woorden. Ze kunnen in elke richting staan, ook achterstevoren.",
        "De woorden kunnen bij elke letter afslaan.",
    ),
    "it": Labels(
        *("Nome:", "Data:", "Soluzione", "Crucipuzzle", "Versione", "Non trovate", "Lettere rimaste"),
        "Messaggio nascosto",
        "Le prime lettere rimaste formano un messaggio:",
        "Trova tutte le parole. Sono in orizzontale.",
        "Trova tutte le parole. Sono in verticale.",
        "Trova tutte le parole. Sono in orizzontale e in verticale.",
        "Trova tutte le parole. Possono essere in orizzontale, in verticale o in diagonale.",
        "Trova tutte le parole. Possono andare in ogni direzione, anche al contrario.",
        "Le parole possono girare a ogni lettera.",
    ),
    "pt": Labels(
        *("Nome:", "Data:", "Soluções", "Caça-palavras", "Versão", "Não encontradas", "Letras restantes"),
        "Mensagem oculta",
        "As primeiras letras que sobram formam uma mensagem:",
        "Encontre todas as palavras. Estão na horizontal.",
        "Encontre todas as palavras. Estão na vertical.",
        "Encontre todas as palavras. Estão na horizontal e na vertical.",
        "Encontre todas as palavras. Podem estar na horizontal, na vertical ou na diagonal.",
        "Encontre todas as palavras. Podem estar em qualquer direção, até de trás para a frente.",
        "As palavras podem virar em qualquer letra.",
    ),
    "ru": Labels(
        *("Имя:", "Дата:", "Ответы", "Поиск слов", "Вариант", "Не найдены", "Оставшиеся буквы", "Скрытое послание"),
        "Из первых оставшихся букв складывается послание:",
        "Найди все слова. Они идут по горизонтали.",
        "Найди все слова. Они идут по вертикали.",
        "Найди все слова. Они идут по горизонтали и по вертикали.",
        "Найди все слова. Они могут идти по горизонтали, по вертикали или по диагонали.",
        "Найди все слова. Они могут идти в любом направлении, даже задом наперёд.",
        "Слова могут поворачивать на любой букве.",
    ),
}
