// How a printed exam looks. The other files here are Jinja templates that call these functions.
#let grey = luma(90)
#let rule = 0.6pt + luma(150)
#let indent = 2.15em
#let small(body) = text(size: 0.78em, fill: grey, body)

// Scale down what is too wide or too tall, since a scanned page may not grow.
#let shrunk(body, width, height) = context {
  let size = measure(body)
  let factor = calc.min(1, width / calc.max(size.width, 1pt), height.to-absolute() / calc.max(size.height, 1pt))
  if factor < 1 { scale(factor * 100%, reflow: true, box(width: size.width, body)) } else { body }
}

#let fitted(body, width, height, name) = context {
  let factor = 1.0
  while measure(block(width: width / factor, body)).height * factor > height {
    factor -= 0.04
    assert(factor > 0.6, message: name + " is too tall for its page. Shorten it, or split it into parts")
  }
  let body = block(width: width / factor, breakable: false, body)
  if factor < 1 { scale(factor * 100%, reflow: true, body) } else { body }
}

// Math in a line may reach into the leading, and these edges make it measure what it covers.
#let whole-height(body) = { set text(top-edge: "bounds", bottom-edge: "bounds"); body }

#let prose-style(size: 11pt, width: 480pt, body) = {
  set text(font: "New Computer Modern", size: size, lang: "en")
  set par(leading: 0.62em, spacing: 0.95em)
  set table(stroke: (_, y) => (bottom: if y == 0 { 0.8pt } else { rule }), inset: (x: 0.7em, y: 0.45em))
  set list(indent: 0.8em, spacing: 0.9em)
  set enum(indent: 0.8em, spacing: 0.9em)
  show math.equation: set text(weight: 400)
  // Math that is taller than the distance between two lines pushes them apart. Other math leaves them evenly spaced.
  show math.equation.where(block: false): it => context {
    if measure(whole-height(it)).height > 1.3em.to-absolute() { whole-height(it) } else { it }
  }
  // A matrix cannot wrap, so one that is wider than the line takes smaller type.
  show math.mat: it => context {
    let factor = (width - 2em.to-absolute()) / calc.max(measure($it$).width, 1pt)
    if factor < 1 { text(size: factor * 1em, it) } else { it }
  }
  show image: it => shrunk(it, width, 250pt)
  show math.equation.where(block: true): it => align(center, shrunk(it, width, 600pt))
  body
}

#let booklet(title: "", header: [], paper: "us-letter", margin: (:), size: 11pt, width: 480pt, body) = {
  set document(title: title, date: none)
  set page(
    paper: paper,
    margin: margin,
    header: text(size: 0.85em, header),
    footer: context align(center, small[Page #here().page() of #counter(page).final().first()]),
  )
  prose-style(size: size, width: width, body)
}

#let running-head(title, owner) = block(width: 100%, inset: (bottom: 5pt), stroke: (bottom: rule), {
  text(fill: grey, title) + h(1fr) + owner
})

#let field(label, value, width, height) = box(width: 100%, height: height, stroke: 0.9pt, radius: 3pt, inset: 6pt, {
  place(small(label))
  place(bottom, shrunk(text(size: 1.2em, value), width - 12pt, 2em))
})

#let identity(name, id, width, height: 4em) = grid(
  columns: (0.6 * width, 1fr), column-gutter: 10pt,
  field([Name], name, 0.6 * width, height), field([Student ID], id, 0.4 * width - 10pt, height),
)

// What stands above the first question, on a paper without a cover.
#let title-block(title, facts, instructions) = {
  block(above: 1.3em, below: 0.8em, heading(text(size: 1.1em, title)))
  block(text(fill: grey, facts.map(box).join([ #h(0.3em) · #h(0.3em) ])))
  instructions
}

#let cover(title, edition, facts, instructions, points) = {
  v(3em)
  align(center, {
    heading(text(size: 1.5em, title))
    v(0.6em)
    facts.map(box).join([ #h(0.3em) · #h(0.3em) ])
    if edition != "" { par(strong(edition)) }
  })
  v(1.5em)
  line(length: 100%, stroke: rule)
  instructions
  par[Only what is inside the answer boxes is marked. Use the space around them for your working.]
  line(length: 100%, stroke: rule)
  v(1em)
  layout(size => for row in points.enumerate(start: 1).chunks(10) {
    let width = (size.width - 5.5em) / 10
    align(if points.len() > 10 { left } else { center }, block(breakable: false, table(
      columns: (5.5em,) + (width,) * row.len(), stroke: rule, inset: (x: 0pt, y: 0.55em), align: center,
      [Question], ..row.map(entry => str(entry.first())), [Points], ..row.map(entry => entry.last()),
    )))
  })
}

#let section(title, instructions) = {
  if title != "" { heading(text(size: 0.95em, title)) }
  instructions
}

#let question-head(number, note, reference) = block(sticky: true, below: 0.8em, inset: (bottom: 5pt), stroke: (bottom: 0.8pt), grid(
  columns: (auto, 1fr, auto), column-gutter: 0.7em, align: bottom,
  heading(level: 2, text(size: 0.95em)[Question #number]), text(fill: grey, note), small(reference),
))

#let prompt(number, points, reference, body) = {
  question-head(number, [(#points)], [ref #reference])
  body
}

// Options sit side by side where they fit, and read across.
#let options(width, entries) = context {
  let shown = entries.map(((letter, body, right)) => {
    (if right { box(stroke: 1pt, radius: 3pt, outset: (left: 2.5pt, right: 1pt, y: 2.5pt), strong(letter + ".")) } else { strong(letter + ".") }, body)
  })
  let widest = calc.max(..shown.map(entry => measure(entry.last()).width)) + 3.2em.to-absolute()
  let count = calc.clamp(calc.floor(width.to-absolute() / widest), 1, shown.len())
  count = calc.ceil(shown.len() / calc.ceil(shown.len() / count))
  let tall = shown.any(entry => measure(entry.last()).height > 1em.to-absolute())
  grid(
    columns: (1.6em, 1fr) * count, row-gutter: 0.85em,
    align: if tall { horizon } else { top }, ..shown.flatten(),
  )
}

#let part(width, letter, points, ask, instruction, entries) = pad(left: if letter == "" { 0pt } else { indent }, {
  if letter != "" { place(dx: -indent, strong[(#letter)]) }
  if letter != "" { text(fill: grey)[(#points) ] }
  ask
  if instruction != [] [ #emph(instruction)]
  if entries.len() > 0 { options(width - indent, entries) }
})

#let bubble(letter, side) = box(width: side, height: side, radius: 50%, stroke: 0.7pt, align(center + horizon, text(size: 0.8em, letter)))

#let option-sizes(width, bodies) = (
  option_width: calc.max(0pt, ..bodies.map(body => measure(body).width)).pt(),
  option_height: calc.max(0pt, ..bodies.map(body => measure(block(width: width - 40pt, whole-height(body))).height)).pt(),
)

// Options beside their bubbles, on a grid that is the same on every paper.
#let option-grid(width, height, columns, entries, name) = {
  let (across, down) = (width / columns, height / calc.ceil(entries.len() / columns))
  grid(columns: (22pt, across - 22pt) * columns, rows: down, align: horizon, ..entries.map(((letter, body)) => (
    bubble(letter, 15pt), fitted(body, across - 26pt, down, name),
  )).flatten())
}

#let answer-box(width, height, caption, letters, row, cells: (), options: none) = box(width: width, height: height, stroke: 0.9pt, radius: 3pt, inset: 4pt, {
  place(small(caption))
  if row != none { place(right, small[row #row]) }
  if cells.len() > 0 {
    place(bottom, block(height: height - 20pt, grid(
      columns: (1fr,) * cells.first().len(), rows: (1fr,) * cells.len(), stroke: 0.6pt, inset: 2pt, align: top,
      ..cells.flatten().map(small),
    )))
  }
  if options != none {
    place(dx: 2pt, dy: 10pt, option-grid(width - 10pt, height - 17pt, ..options))
  } else if letters.len() > 0 {
    place(bottom + center, dy: -2pt, stack(dir: ltr, spacing: 0.7em, ..letters.map(letter => bubble(letter, 1.6em))))
  }
})

// Measuring doubles the time, so a paper is first set with `top`, the cell's place on the page, which only checks
// that the text ends above the answer box. If it does not, the paper is set again without, and the text is fitted.
#let cell(width, height, name, body, top: none, answer: none, answer-height: 0pt, foot: 22pt) = {
  let room = height - answer-height - if answer == none { 4pt } else { foot + 4pt }
  let check = block(spacing: 0pt, context assert(here().position().y <= top + room, message: "overflow"))
  block(width: width, height: height, spacing: 0pt, breakable: false, {
    place(if top == none { fitted(body, width, room, name) } else { block(width: width, body + check) })
    if answer != none { place(bottom + right, dy: -foot, answer) }
  })
}

// Keep together what fits on one page, and give the rest a new page to begin on.
#let together(width, height, body, above: 1.6em) = context {
  let is-long = measure(block(width: width, body)).height > height
  if is-long { colbreak(weak: true) }
  block(width: 100%, above: above, breakable: is-long, body)
}

// A title and the first of the `together` blocks, which shrinks a little if only the title keeps it off the page.
#let titled(title, width, height, body, above: 1.6em) = context {
  let tall(body) = measure(block(width: width, body)).height
  let is-long = tall(body) > height
  title
  block(width: 100%, above: above, breakable: is-long, {
    if is-long { body } else { fitted(body, width, height - tall(title) - above.to-absolute(), "the first question") }
  })
}

#let solution(keys, body) = block(width: 100%, fill: luma(245), radius: 3pt, inset: 9pt, {
  for (label, key) in keys { block(spacing: 0.9em, sticky: true)[#strong(label) #key] }
  body
})

#let working-page() = {
  pagebreak()
  align(center, small[This page is for working. Nothing on it is marked.])
}

// Scans are split every so many sheets, so a paper must fill both sides of its last one.
#let even-ending() = {
  [#metadata(none) <last>]
  context if calc.odd(locate(<last>).page()) { working-page() }
}
