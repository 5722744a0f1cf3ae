// How the slides look. Each takes the largest type in which it fits, in one column or in two.
#let (accent, green, red, grey) = (rgb("1d4f91"), rgb("17633a"), rgb("a1261c"), rgb("55606f"))
#let (full-width, full-height, gutter, code-width) = (888pt, 432pt, 30pt, 190pt)
#let smallest = {{ smallest }}

#let styled(size, width, body) = {
  set text(size: size)
  set par(leading: 0.5em, spacing: 0.75em)
  set list(spacing: 0.75em)
  set table(stroke: (_, y) => (bottom: if y == 0 { 1.5pt } else { 0.6pt + grey }), inset: (x: 0.5em, y: 0.28em))
  // A figure grows with the type, since its labels must be read too.
  show image: it => context {
    let own = measure(it)
    let factor = calc.min(size / 14pt, width / own.width, (full-height - 20pt) / own.height)
    scale(factor * 100%, reflow: true, box(width: own.width, it))
  }
  // What cannot wrap must not run off the slide: making it too tall rules this size out.
  let whole(it) = context if measure(it).width > width { block(height: 2 * full-height) } else { it }
  show math.equation.where(block: true): whole
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  // A formula breaks across lines only in the smallest type.
  show math.equation.where(block: false): it => context {
    if measure(it).width <= width - 1.4 * size { box(it) } else if size > smallest * 1pt { box(height: 2 * full-height) } else { it }
  }
  block(width: width, body)
}

#let option(entry, marked) = {
  let colour = if entry.toxic { red } else if marked and entry.right { green } else { none }
  let tag = if entry.toxic { box(fill: red, radius: 4pt, inset: (x: 0.3em), outset: (y: 0.22em), text(white, size: 0.8em, weight: "bold")[TOXIC]) }
  let lead = if entry.letter != "" { strong(entry.letter + ".") } else if marked { sym.checkmark } else { sym.circle.stroked }
  grid(
    columns: (1.35em, auto), text(fill: if colour == none { accent } else { colour }, lead),
    text(fill: if colour == none { black } else { colour }, entry.body + if tag != none { h(0.5em) + tag }),
  )
}

// Options sit side by side where they fit, and read across.
#let options(entries, width, marked: false) = context {
  let shown = entries.map(entry => option(entry, marked))
  let (widths, gap) = (shown.map(one => measure(one).width), 1.2em.to-absolute())
  let fits(count) = range(count).map(at => calc.max(..widths.slice(at).chunks(count).map(array.first)) + gap).sum() - gap <= width
  let count = range(shown.len(), 0, step: -1).find(count => count == 1 or fits(count))
  let even = calc.ceil(shown.len() / calc.ceil(shown.len() / count))
  if fits(even) { count = even }
  block(above: 1.1em, grid(
    columns: count, row-gutter: 0.8em, align: horizon,
    column-gutter: if count == shown.len() and count > 1 { calc.min(2 * gap, (width - widths.sum()) / (count - 1)) } else { gap },
    ..shown,
  ))
}

#let paragraphs(body) = {
  let pieces = if body.has("children") { body.children.split(parbreak()).map(piece => piece.join()) } else { (body,) }
  pieces.filter(piece => piece != none)
}

// A block is content, or a function of the width that it is given.
#let column(blocks, size, width) = styled(
  size, width, blocks.map(one => if type(one) == function { one(width) } else { one }).join(parbreak()),
)

#let is-figure(one) = type(one) == content and one.func() == align and "image(" in repr(one)

// With `apart`, figures take the second column for themselves. A solution's stay in their places, since it refers to them.
#let fitted(blocks, width, smallest, apart: false, shares: (0.5, 0.6, 0.4)) = {
  let height(blocks, size, width) = measure(column(blocks, size, width)).height
  let figures = if apart { blocks.filter(is-figure) } else { () }
  let splits = range(1, blocks.len()).map(cut => (blocks.slice(0, cut), blocks.slice(cut)))
  if figures.len() in range(1, blocks.len()) { splits = ((blocks.filter(one => not is-figure(one)), figures),) }
  for size in range(38, smallest - 1, step: -2).map(points => points * 1pt) {
    if height(blocks, size, width) <= full-height { return column(blocks, size, width) }
    // Two columns of text read less easily, so they serve only where one would need small type.
    if size > 30pt and figures.len() == 0 { continue }
    for share in shares {
      let widths = (share * (width - gutter), (1 - share) * (width - gutter))
      let tallest(sides) = calc.max(..sides.zip(widths).map(((side, width)) => height(side, size, width)))
      for (taken, sides) in splits.map(sides => (tallest(sides), sides)).sorted(key: array.first) {
        if taken > full-height { break }
        return grid(columns: widths, column-gutter: gutter, ..sides.zip(widths).map(((side, width)) => column(side, size, width)))
      }
    }
  }
}

#let question-blocks(poll) = {
  paragraphs(poll.question)
  let instruction = if poll.instruction != none { text(fill: grey, emph(poll.instruction)) }
  if poll.options.len() > 0 { (width => instruction + options(poll.options, width),) } else if instruction != none { (instruction,) }
}

#let key-block(poll) = width => block(width: width, fill: rgb("e6f4ec"), radius: 8pt, inset: 0.5em, {
  if poll.key == none [Any answer in your own words.] else if poll.options.len() == 0 { text(fill: green, poll.key) } else {
    stack(spacing: 0.7em, ..poll.options.filter(entry => entry.right).map(entry => option(entry, true)))
  }
})

#let slide(name, title, body, aside: none) = page(
  header: grid(
    columns: (auto, 1fr), column-gutter: gutter, align: (bottom, bottom + right),
    heading(text(size: 30pt, fill: accent, name)), text(size: 22pt, fill: grey, title),
  ),
  { if aside != none { place(right, aside) }; place(body) },
)

#let deck(title, polls, link: "", code: none) = {
  set document(title: title, date: none)
  set page(width: 960pt, height: 540pt, margin: (x: 36pt, top: 88pt, bottom: 20pt), header-ascent: 30pt)
  set text(font: "Libertinus Serif", lang: "en")
  let width = if code == none { full-width } else { full-width - code-width + 12pt }
  let aside = if code != none { move(dx: 20pt, dy: -20pt, { set image(width: code-width); code }) }
  let address = if link != "" and link.len() <= 60 { text(fill: black, link) } else { title }
  context {
    let made = polls.map(poll => {
      let key = if poll.key == none and poll.solution != none { () } else { (key-block(poll),) }
      let brief() = fitted((key-block(poll),), full-width, 12)
      let whole = if poll.solution == none { brief() } else { fitted(key + paragraphs(poll.solution), full-width, smallest) }
      let blocks = question-blocks(poll)
      // A figure's labels are the smallest thing on a slide, so it is offered the wider column first.
      let question = if blocks.any(is-figure) { fitted(blocks, width, smallest + 4, apart: true, shares: (0.42,)) }
      if question == none { question = fitted(blocks, width, smallest, apart: true) }
      (question: question, whole: whole, answer: if whole == none { brief() } else { whole })
    })
    let fits = metadata(made.map(one => (question: one.question != none, solution: one.whole != none)))
    if made.all(one => one.question == none) { fits }
    for (index, (poll, one)) in polls.zip(made).filter(((_, one)) => one.question != none).enumerate() {
      slide(poll.name, address, if index == 0 { fits } + one.question, aside: aside)
      if poll.answered { slide(poll.name + ": answer", title, one.answer) }
    }
  }
}
