// What a scanned paper adds to style.typ. Nothing is printed inside a box or just around it, so any ink there is the student's.
#import "/style.typ": *

// Tells quizgen where a row of boxes fell.
#let spot(field, width, height, count: 1, pitch: 0pt) = place(top + left, [#metadata((field, width, height, count, pitch)) <spot>])

#let report-layout() = context [#metadata(
  query(<spot>).map(found => {
    let (field, width, height, count, pitch) = found.value
    let at = found.location().position()
    let points(length) = calc.round(length.pt(), digits: 2)
    (field, at.page, ..(at.x, at.y, width, height).map(points), count, points(pitch))
  })
) <layout>]

#let corner-mark(pattern, side) = box(width: side, height: side, fill: black, for bit in range(16) {
  let unit = side / 6
  if pattern.bit-rshift(15 - bit).bit-and(1) == 1 {
    let (x, y) = (unit * (1 + calc.rem(bit, 4)), unit * (1 + calc.quo(bit, 4)))
    place(dx: x - 0.05pt, dy: y - 0.05pt, square(size: unit + 0.1pt, fill: white, stroke: none))
  }
})

#let page-marks(corners, side, codes, places, code-side) = context {
  for (pattern, x, y) in corners { place(top + left, dx: x * 1pt, dy: y * 1pt, corner-mark(pattern, side)) }
  let code = codes.at(here().page() - 1, default: none)
  if code != none {
    let drawn = bytes(code.replace("<svg ", "<svg xmlns=\"http://www.w3.org/2000/svg\" "))
    for (x, y) in places { place(top + left, dx: x * 1pt, dy: y * 1pt, image(drawn, width: code-side)) }
  }
}

#let bubbles(field, unit, count: 1) = {
  let (side, pitch) = (12pt * unit, 21pt * unit)
  box(width: side + (count - 1) * pitch, height: side, {
    spot(field, side, side, count: count, pitch: pitch)
    for at in range(count) { place(top + left, dx: at * pitch, circle(radius: side / 2, stroke: 0.8pt)) }
  })
}

#let cells(field, width, height, count) = box(width: width * count, height: height, stroke: 0.7pt, {
  spot(field, width, height, count: count, pitch: width)
  for at in range(1, count) { place(top + left, dx: at * width, line(angle: 90deg, length: height, stroke: 0.5pt)) }
})

#let area(field, width, height) = box(width: width, height: height, stroke: 0.7pt, spot(field, width, height))

// Each bubble is beside its option. Options sit side by side where they fit, and read across.
#let picked(field, width, unit, entries) = context {
  show image: it => shrunk(it, width, 140pt)
  let lead = 20pt * unit + 1.5em.to-absolute()
  let sizes = entries.map(entry => measure(entry.last()))
  let count = calc.clamp(calc.floor(width / (calc.max(..sizes.map(size => size.width)) + lead + 16pt)), 1, entries.len())
  count = calc.ceil(entries.len() / calc.ceil(entries.len() / count))
  block(breakable: false, above: 11pt, grid(
    columns: (20pt * unit, 1.5em, 1fr) * count, row-gutter: 9pt * unit, align: horizon,
    ..entries.map(((letter, body)) => (bubbles(field, unit), strong(letter + "."), pad(right: if count > 1 { 10pt } else { 0pt }, body))).flatten(),
  ))
}

#let picked-each(field, unit, labels, letters) = block(breakable: false, above: 12pt, grid(
  columns: 2, column-gutter: 9pt, row-gutter: 9pt * unit, align: (right + horizon, left + horizon),
  [], stack(dir: ltr, spacing: 9pt * unit, ..letters.map(letter => box(width: 12pt * unit, align(center, strong(letter))))),
  ..labels.map(label => (label, bubbles(field, unit, count: letters.len()))).flatten(),
))

// A matrix keeps its shape if its rows fit on the page. Otherwise its entries run on, each under its name.
#let entries(field, width, unit, labels, count) = {
  let (cell, gap, columns) = (16pt * unit, 9pt, labels.first().len())
  let fitting = calc.floor((width + gap) / (cell * count + gap))
  let entry = cells(field, cell, 24pt * unit, count)
  grid(
    columns: calc.min(columns, fitting), column-gutter: gap, row-gutter: 9pt, align: left,
    ..labels.flatten().map(label => if columns > fitting { stack(spacing: 8pt, small(label), entry) } else { entry }),
  )
}

// A short question has its boxes beside it. The room for working is below the question, and left of the boxes.
#let with-boxes(width, ask, boxes, space) = context {
  let size = measure(boxes)
  let rest = width - size.width - 18pt
  let natural = if rest > 150pt { measure(ask) }
  if natural != none and natural.height < 2em.to-absolute() and natural.width < 2.6 * rest {
    block(breakable: false, above: 12pt, grid(columns: (rest, 1fr), ask + block(height: space, spacing: 0pt), align(right + bottom, boxes)))
  } else {
    block(sticky: true, ask)
    let height = if rest > 150pt { calc.max(space, size.height) } else { space + size.height }
    block(width: 100%, height: height, above: 10pt, breakable: false, align(right + bottom, boxes))
  }
}

#let lettered(letter, body) = pad(left: if letter == "" { 0pt } else { indent }, {
  if letter != "" { place(dx: -indent, strong[(#letter)]) }
  body
})

#let how-to-answer() = {
  let sample = stack(dir: ltr, .."−0.25".clusters().map(sign => box(width: 10pt, height: 12pt, stroke: 0.5pt, align(center + horizon, sign))))
  block(width: 100%, inset: (y: 6pt), stroke: (y: rule), text(size: 0.85em)[
    Use a dark pen or pencil. Fill in a bubble, #box(baseline: 15%, circle(radius: 4.5pt, fill: black)), and cross it out to take it back.
    Write one character in each cell, as in #box(baseline: 25%, sample) or 3/8. Do your working outside the boxes, and keep
    the page's corners clear.
  ])
}
