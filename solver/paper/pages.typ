// Lays out the sheets and the keys. typesetting.py writes the data, and content.py says what its parts are.
// cost.py says how much memory each part takes here, so measure that again after a change.
// The puzzles stay apart from the choices: at each call, Typst hashes all that a function refers to.
#let (puzzles, symbols, labels, ..choices) = json("data.json")
#let fonts = json("fonts.json")

#let margin = 15mm
#let gap = 7mm // between the heading, the grid and the list
#let gutter = 8mm // between columns, and between small keys
#let largest-cell = 24mm
#let set-cell = 10mm // letters are set for this cell, and then scaled
#let cramped-cell = 6mm // a wide grid with smaller cells turns its page
#let letter-share = 0.62 // of a cell, for the type size
#let cap-height = 0.72 // of the type size
#let frame-share = 0.25 // of a cell, between the outer cells and the frame
#let title-sizes = (34pt, 28pt, 24pt, 20pt, 17pt, 14pt)
#let list-sizes = (22pt, 20pt, 18pt, 16pt, 14pt, 13pt, 12pt, 11pt, 10pt, 9pt, 8pt, 7pt)
#let large-type = 18pt // the least on a sheet in large print
#let list-inset = 4mm
#let most-ticked = 100 // words; a longer list needs the room of the boxes, the inset and a large heading
#let pale = luma(94%)
#let small-type = 10pt // a list gives way to the grid down to this size, and further only if it must
#let widest-byte = 1.2 // of the type size: no text is wider than this for each byte of its UTF-8
#let most-columns = 8
#let entry-gap = 0.4 // of the type size
#let fewest-list-rows = 3
#let band = 0.78 // of a cell, for a word's capsule
#let bent-bands = (0.8, 0.7, 0.6) // they differ, so that a path still shows beneath another
#let faint = luma(45%)
#let key-slots = ("2": (1, 2), "4": (2, 2), "6": (2, 3)) // across and down

#set document(title: puzzles.first().title, date: none)
#set page(paper: if choices.paper == "letter" { "us-letter" } else { "a4" }, margin: margin)
#set text(font: fonts.text, size: 11pt, lang: choices.language, hyphenate: false, ligatures: false, overhang: false)
#set block(spacing: 0pt)
#set par(spacing: 0pt)

#let give-up(cause, puzzle, ..room) = panic(("unfit", cause, puzzle.index, ..room.pos()).map(str).join(" "))
#let way(is-leftwards) = if is-leftwards { rtl } else { ltr }
#let height-of(body, width) = measure(body, width: width).height

// The grid

#let shape-of(puzzle) = (puzzle.cells.first().len(), puzzle.cells.len())

#let cell-within(puzzle, width, height) = {
  let (cols, rows) = shape-of(puzzle)
  calc.min(largest-cell, width / (cols + 2 * frame-share), height / (rows + 2 * frame-share))
}

// Return a box for each symbol. A cell of several letters is set smaller, to fit.
#let boxes(..style) = {
  let set-at(share, symbol) = text(font: fonts.grid, size: share * letter-share * set-cell, ..style, symbol)
  ("": h(set-cell))
  for symbol in symbols {
    let share = calc.min(1, band * set-cell / calc.max(measure(set-at(1, symbol)).width, 1pt))
    ((symbol): box(width: set-cell, align(center, set-at(share, symbol))))
  }
}

// Return a grid's letters as one paragraph. Placing each letter or row by itself takes far more memory.
#let lettering(cells, usual, used: none, strong: none) = {
  let baseline = (1 + cap-height * letter-share) * set-cell / 2
  set text(top-edge: baseline, bottom-edge: baseline - set-cell)
  set par(leading: 0pt)
  // It has a cell to spare each way, so that no line breaks early.
  block(width: (cells.first().len() + 1) * set-cell, height: (cells.len() + 1) * set-cell, {
    for (y, row) in cells.enumerate() {
      for (x, symbol) in row.enumerate() { if used != none and used.at(y).at(x) { strong } else { usual }.at(symbol) }
      linebreak()
    }
  })
}

#let middle(point, cell) = point.map(place => (place + 0.5) * cell)
#let pen(cell) = calc.max(0.5pt, 0.035 * cell)

#let capsule(mark, cell) = {
  let ((x, y), (end-x, end-y)) = mark.points
  let (width, reach) = (band * cell, calc.norm(end-x - x, end-y - y) * cell)
  let tint = rgb(mark.colour).transparentize(78%)
  let shape = rect(width: reach + width, height: width, radius: width / 2, fill: tint, stroke: pen(cell))
  let (dx, dy) = middle((x, y), cell)
  // It turns about its first letter. Typst mistakes the centre of a shape that is wider than the grid.
  let turned = rotate(calc.atan2(end-x - x, end-y - y), origin: top + left, place(dx: -width / 2, dy: -width / 2, shape))
  place(dx: dx, dy: dy, turned)
}

// A black line with a narrower pale one on it leaves an outline. A ring marks the first letter.
#let ribbon(mark, cell, width) = {
  let (start, ..rest) = mark.points.map(point => middle(point, cell))
  let along(paint, thickness) = place(curve(
    stroke: (paint: paint, thickness: thickness, cap: "round", join: "round"),
    curve.move(start),
    ..rest.map(curve.line),
  ))
  along(black, width + pen(cell))
  along(rgb(mark.colour).lighten(75%), width - pen(cell))
  let (x, y) = start
  place(dx: x - width / 2, dy: y - width / 2, circle(radius: width / 2, stroke: 2 * pen(cell)))
}

#let marks(key, cell) = {
  let bent = key.marks.filter(mark => mark.is_bent).enumerate()
  for (turn, share) in bent-bands.enumerate() {
    for (index, mark) in bent {
      if calc.rem(index, bent-bands.len()) == turn { ribbon(mark, cell, share * cell) }
    }
  }
  for mark in key.marks.filter(mark => not mark.is_bent) { capsule(mark, cell) }
}

// Return the ground of a shaped grid: a band behind each run of letters.
#let ground(cells, cell) = for (y, row) in cells.enumerate() {
  for run in row.map(symbol => if symbol == "" { " " } else { "x" }).join().matches(regex("x+")) {
    let band = rect(width: (run.end - run.start + 0.3) * cell, height: 1.3 * cell, radius: 0.5 * cell, fill: pale)
    place(dx: (run.start - 0.15) * cell, dy: (y - 0.15) * cell, band)
  }
}

#let letter-grid(puzzle, cell, key: none) = {
  let (cols, rows) = shape-of(puzzle)
  let is-shaped = "" in puzzle.cells.flatten()
  let stroke = if is-shaped { none } else { calc.min(1.2pt, 1.6 * pen(cell)) }
  let size = (width: (cols + 2 * frame-share) * cell, height: (rows + 2 * frame-share) * cell)
  block(..size, inset: frame-share * cell, radius: 0.4 * cell, stroke: stroke, {
    set align(top + left)
    if key != none { marks(key, cell) } else if is-shaped { ground(puzzle.cells, cell) }
    place(scale(cell / set-cell * 100%, origin: top + left, if key == none { puzzle.letters } else { key.letters }))
  })
}

#let answers(puzzle, cell) = if puzzle.photo {
  let (cols, rows) = shape-of(puzzle).map(count => count + 2 * frame-share)
  image(str(puzzle.index) + ".svg", width: cols * cell, height: rows * cell, fit: "contain")
} else {
  letter-grid(puzzle, cell, key: puzzle.key)
}

// The text

// Text with no spaces may break anywhere, where it would otherwise run off the page.
#let wrapped(string, width) = for word in string.split(" ") {
  let may-overflow = word.len() * widest-byte * text.size > width // measuring is costly
  (if may-overflow and measure(word).width > width { word.clusters().join(sym.zws) } else { word },)
}.join(" ")

#let title(puzzle, width, sizes) = {
  let set-at(size, body) = text(size: size, weight: "bold", dir: way(puzzle.is_title_leftwards), body)
  let size = sizes.find(size => measure(set-at(size, puzzle.title)).width <= width)
  set-at(if size == none { sizes.last() } else { size }, context wrapped(puzzle.title, width))
}

#let version(puzzle) = if puzzle.version != "" {
  box(stroke: 1pt, radius: 0.3em, inset: (x: 0.5em), outset: (y: 0.4em), strong[#labels.version #puzzle.version])
}

#let name-line(puzzle) = {
  let blank(share) = box(width: share, line(length: 100%, stroke: 0.5pt))
  let parts = (if not choices.no_name [#labels.name #blank(5fr) #h(1em) #labels.date #blank(2fr)], version(puzzle))
  if parts != (none, none) { block(width: 100%, inset: (top: 3mm), align(end, parts.filter(part => part != none).join(h(1em)))) }
}

// The message's words never break, so each is a box.
#let blanks(puzzle) = {
  let blank(part) = if part == "" { box(width: 1.5em, inset: (x: 0.15em), line(length: 100%, stroke: 0.6pt)) } else { part }
  let words = puzzle.blanks.map(word => box(word.map(blank).join()))
  stack(spacing: 1.6em, labels.find_message, par(leading: 1.6em, words.join(h(1em, weak: true) + " ")))
}

#let remarks(key, size) = text(size: size, layout(room => {
  stack(spacing: 0.7em, ..key.remarks.map(remark => wrapped(remark, room.width)))
}))

// Return the words in so many parts, which differ by one word at most.
#let dealt(words, count) = {
  let begin(part) = part * calc.quo(words.len(), count) + calc.min(part, calc.rem(words.len(), count))
  range(count).map(part => words.slice(begin(part), begin(part + 1)))
}

// Return the list and its height. The words run down each column. `widest` is the longest one's width, in type sizes.
#let word-list(words, is-leftwards, size, widest, width) = {
  let column = calc.min(width, widest * size + 1pt)
  let space = 2 * size
  let fitting = calc.floor((width + space) / (column + space))
  let rows = calc.max(fewest-list-rows, calc.ceil(words.len() / calc.clamp(fitting, 1, most-columns)))
  let columns = dealt(words, calc.ceil(words.len() / rows))
  let spread = calc.min(4 * size, (width - columns.len() * column) / calc.max(1, columns.len() - 1))
  let entry(word) = context par(hanging-indent: 1em, leading: 0.1em, wrapped(word, column - size))
  let body = {
    set text(size: size, dir: way(is-leftwards), top-edge: 0.75em, bottom-edge: -0.25em)
    set par(leading: entry-gap * size, spacing: entry-gap * size)
    let parts = columns.map(part => if column < width { part.join("\n") } else { part.map(entry).join() })
    grid(columns: (column,) * columns.len(), column-gutter: spread, align: start, ..parts)
  }
  // Measuring is costly, and only a list whose entries wrap needs it.
  (body, if column < width { (columns.first().len() * (1 + entry-gap) - entry-gap) * size } else { height-of(body, width) })
}

// Return the list, its height, and the cell size that it leaves. Its type shrinks until the grid's is clearly larger,
// and entries wrap only in the smaller sizes.
#let shared(puzzle, words, width, height, look) = {
  let whole = cell-within(puzzle, width, height)
  if words == () { return (none, 0pt, whole) }
  let (inner, small) = (width - 2 * look.inset, calc.max(small-type, look.least))
  let widest = measure(text(size: 10pt, words.join("\n"))).width / 10pt
  let sizes = list-sizes.filter(size => size >= look.least and (size <= small or widest * size + 1pt < inner))
  for size in sizes {
    let (body, taken) = word-list(words, puzzle.is_list_leftwards, size, widest, inner)
    let taken = gap + taken + 2 * look.inset
    let cell = cell-within(puzzle, width, height - taken)
    let is-enough = if size > small { size <= (if cell == whole { 0.56 } else { 0.45 }) * cell } else { size <= letter-share * cell or cell == whole }
    if is-enough or size == sizes.last() {
      return (block(width: 100%, inset: look.inset, radius: look.inset, fill: look.fill, body), taken, cell)
    }
  }
}

// The pages

#let full-page(puzzle, heading, words, foot, draw, look) = context {
  let (cols, rows) = shape-of(puzzle)
  let least-cell = look.least / letter-share
  let is-wide = cols > 1.4 * rows and (page.width - 2 * margin) / cols < calc.max(cramped-cell, least-cell)
  let number = if puzzle.number != none { align(center, str(puzzle.number)) }
  page(flipped: is-wide, footer: number, layout(room => {
    let top = heading(room.width)
    let bottom = if foot != none { block(width: 100%, inset: (top: gap), foot) }
    let height = room.height - height-of(top, room.width) - gap - height-of(bottom, room.width) - 1pt
    let (listed, taken, cell) = shared(puzzle, words, room.width, height, look)
    if cell < least-cell and look.least > 0pt {
      let fitting = (height - taken, room.width).map(side => calc.max(0, calc.floor(side / least-cell - 2 * frame-share)))
      give-up("large", puzzle, ..fitting)
    }
    if cell < choices.least_cell * 1mm {
      let fits-alone = cell-within(puzzle, room.width, room.height - height-of(top, room.width) - gap)
      give-up(if fits-alone < choices.least_cell * 1mm { "grid" } else { "list" }, puzzle)
    }
    // What is left of the page is shared out above the grid, above the list and below it.
    let spare = calc.min(2 * gap, (height - taken - (rows + 2 * frame-share) * cell) / 3)
    set align(center)
    block(top)
    v(gap + spare)
    draw(puzzle, cell)
    if listed != none { block(inset: (top: gap + spare), listed) }
    bottom
  }))
}

#let sheet(puzzle) = {
  let least = if choices.large_print { large-type } else { 0pt }
  set text(size: calc.max(12pt, least), font: if choices.large_print { fonts.large } else { fonts.text })
  let is-short = puzzle.words.len() <= most-ticked
  let sizes = title-sizes.filter(size => size >= least and (is-short or size <= 20pt))
  let space = if is-short { 4.7mm } else { 2mm }
  let heading(width) = {
    let instruction = if puzzle.instruction != "" { par(leading: 0.45em, context wrapped(puzzle.instruction, width)) }
    let named = (title(puzzle, width, sizes), instruction).filter(part => part != none)
    stack(spacing: 2 * space, ..(name-line(puzzle), stack(spacing: space, ..named)).filter(part => part != none))
  }
  let notes = (if puzzle.has_bends { emph(labels.bent) }, if puzzle.blanks != () { blanks(puzzle) }).filter(part => part != none)
  let words = puzzle.words.map(word => if is-short and choices.list == "words" { "☐\u{a0}" + word } else { word })
  let look = (least: least, ..if is-short { (inset: list-inset, fill: pale) } else { (inset: 0pt, fill: none) })
  full-page(puzzle, heading, words, if notes != () { stack(spacing: gap, ..notes) }, letter-grid, look)
}

#let full-key(puzzle) = {
  let label = text(size: 13pt, [#emph(labels.key)#if puzzle.version != "" { h(1em) + version(puzzle) }])
  let heading(width) = stack(spacing: 5mm, label, title(puzzle, width, title-sizes))
  let foot = if puzzle.key.remarks != () { remarks(puzzle.key, 11pt) }
  full-page(puzzle, heading, puzzle.key.words, foot, answers, (least: 0pt, inset: 0pt, fill: none))
}

#let small-key(puzzle) = layout(room => {
  let space = 2.5mm
  let version = if puzzle.version != "" { " (" + labels.version + " " + puzzle.version + ")" }
  let named = puzzle + (title: if puzzle.number != none { str(puzzle.number) + ". " } + puzzle.title + version)
  let top = title(named, room.width, (12pt, 10pt, 8pt))
  let bottom = if puzzle.key.remarks != () { block(inset: (top: space), remarks(puzzle.key, 8pt)) }
  let height = room.height - height-of(top, room.width) - space - height-of(bottom, room.width) - 1pt
  let cell = cell-within(puzzle, room.width, height)
  if cell < choices.least_key_cell * 1mm { give-up("key", puzzle) }
  set align(center)
  block(top)
  v(space)
  answers(puzzle, cell)
  bottom
})

#let page-of-keys(puzzles) = {
  let (across, down) = key-slots.at(str(choices.per_page))
  let slots = puzzles.map(puzzle => block(width: 100%, height: 100%, small-key(puzzle)))
  page(grid(
    columns: (1fr,) * across,
    rows: (auto,) + (1fr,) * down,
    column-gutter: gutter,
    row-gutter: 5mm,
    grid.cell(colspan: across, align(center, text(size: 13pt, style: "italic", labels.key))),
    ..slots,
  ))
}

// Typst keeps all that it lays out, and reuses what repeats. So every grid is made of the same boxes, and then scaled.
#context {
  let (plain, strong, weak) = (boxes(), boxes(weight: "bold"), boxes(fill: faint))
  let lettered = for (index, puzzle) in puzzles.enumerate() {
    if choices.pages != "keys" { puzzle.letters = lettering(puzzle.cells, plain) }
    if puzzle.key != none { puzzle.key.letters = lettering(puzzle.cells, weak, used: puzzle.key.used, strong: strong) }
    (puzzle + (index: index),)
  }
  if choices.pages != "keys" { lettered.map(sheet).join() }
  if choices.pages != "puzzles" {
    if choices.per_page == 1 { lettered.map(full-key) } else { lettered.chunks(choices.per_page).map(page-of-keys) }.join()
  }
}
