// One character, in the order of the book's sheet.

#import "parts.typ": *

#let portrait(doc) = box(width: 36mm, height: 45mm, stroke: if doc.portrait == none { rule }, radius: 1.5mm, align(
  center + horizon,
  if doc.portrait == none { text(fill: faint, doc.words.portrait) } else {
    image(bytes(doc.portrait), format: "svg", width: 100%, height: 100%, fit: "contain", alt: doc.words.portrait)
  },
))

#let masthead(doc) = grid(
  columns: (auto, auto, 1fr, auto),
  column-gutter: 2mm,
  align: horizon,
  dice((6,), size: 5.5mm),
  display(15pt)[6FACES],
  pad(left: 2mm, fitted(small(doc.mode))),
  if doc.status != () {
    box(inset: (x: 2mm, y: 1.3mm), radius: 1mm, stroke: if doc.flagged { 1.2pt } else { rule }, align(
      center,
      doc.status.map(part => if doc.flagged { strong(upper(part)) } else { part }).join(linebreak()),
    ))
  },
)

#let identity(doc) = grid(
  columns: (1fr, auto),
  column-gutter: 6mm,
  {
    masthead(doc)
    if doc.remark != "" { block(above: 1.8mm, width: 100%, align(right, fitted(text(size: 8.5pt, doc.remark)))) }
    v(1.5mm)
    if doc.name == "" { labelled(doc.words.name, display(20pt, hide[M])) } else {
      ruled(heading(level: 1, display(if doc.name.len() > 45 { 14pt } else { 22pt }, fitted(doc.name))))
    }
    labelled(doc.words.player, doc.player)
    labelled(doc.words.address, doc.address)
    title(doc.words.description)
    prose(doc.description, 12mm)
  },
  portrait(doc),
)

#let reserve(points, words) = {
  title([#points.label #points.total], aside: if points.total == "" { words.base + " ________" } else { points.lines })
  v(1.8mm)
  for (index, row) in points.rows.enumerate() { circles(row, index + 1, points.left) }
  block(above: 1.8mm, small(points.source))
}

#let indices(doc) = block(above: 4.2mm, breakable: false, grid(
  columns: (1fr,) * doc.indices.len(),
  column-gutter: 2mm,
  ..doc.indices.map(index => box(width: 100%, height: 13mm, stroke: 0.6pt, radius: 1.5mm, inset: 1.6mm, {
    place(top + left, small(index.label))
    place(bottom + left, display(14pt, index.value))
    if index.aside != "" { place(top + right, text(size: 7pt, fill: soft, index.aside)) }
  })),
))

#let skill(entry) = ruled(levelled(entry + (
  name: if entry.relance > 1 [#entry.name#super(typographic: false)[ R#entry.relance]] else { entry.name },
)))

#let skills(doc) = {
  let column = calc.ceil(doc.skills.len() / 3)
  let has-relance = (doc.skills + doc.original_skills).any(entry => entry.relance > 1)
  block(breakable: false, above: 4.2mm, {
    title(doc.words.skills, aside: if has-relance { doc.words.relance_key })
    grid(columns: (1fr,) * 3, column-gutter: 4mm, ..doc.skills.chunks(column).map(chunk => chunk.map(skill).join()))
  })
  let empty = (name: "", level: 0, detail: "", relance: 0)
  let originals = doc.original_skills + (empty,) * (3 - calc.rem(doc.original_skills.len(), 3))
  block(above: 0pt, grid(columns: (1fr,) * 3, column-gutter: 4mm, ..originals.map(skill)))
}

#let abilities(doc) = {
  let words = doc.words
  identity(doc)
  if doc.errors.len() > 0 {
    block(above: 3mm, width: 100%, inset: (left: 2.5mm, y: 0.5mm), stroke: (left: 1.5pt), text(
      size: 8.5pt,
      fitted(doc.errors.join(linebreak())),
    ))
  }
  side-by-side(
    (1fr, 36mm, 36mm),
    {
      title(words.traits)
      lines(doc.traits.map(trait => [#strong(trait.name) #h(1mm) #small(trait.detail)]), 3)
      title(words.vocation)
      levelled-lines((doc.vocation,), 1)
      title(words.formations)
      levelled-lines(doc.formations, if doc.blank { 4 } else { calc.max(doc.formations.len(), 2) })
    },
    ..doc.reserves.map(points => reserve(points, words)),
  )
  indices(doc)
  if doc.spending != "" { block(above: 1.8mm, small(doc.spending)) }
  side-by-side(
    (1fr, 1fr),
    ..("customs", "languages").map(section => {
      title(words.at(section))
      prose(doc.at(section).rows.flatten().join(" · ", default: ""), 12mm)
    }),
  )
  skills(doc)
}

#let qr-code(rows) = {
  let side = 26mm / rows.len()
  let squares = rows.enumerate().map(((y, row)) => row.enumerate().filter(((x, dark)) => dark == 1).map(((x, dark)) => (
    curve.move((x * side, y * side)),
    ..((side, 0mm), (0mm, side), (-side, 0mm)).map(step => curve.line(step, relative: true)),
    curve.close(mode: "straight"),
  )))
  box(width: 26mm, height: 26mm, place(top + left, curve(fill: black, ..squares.flatten())))
}

#let belongings(doc) = {
  let words = doc.words
  if doc.state.len() > 0 {
    title(words.state)
    lines(doc.state.map(((label, items)) => [#strong(label) #h(1mm) #items]), 1)
  }
  let history = { title(words.history); prose(doc.history, 36mm) }
  if doc.qr == none { history } else {
    side-by-side((1fr, 28mm), history, align(center, block({ qr-code(doc.qr); v(2mm); small(words.online) })))
  }
  if doc.memos.len() > 0 {
    title(words.memos)
    lines(doc.memos.map(memo => [#strong(memo.name) #h(1mm) #memo.detail]), 1)
  }
  side-by-side(
    (1fr, 1fr),
    {
      title(words.influences)
      levelled-lines(doc.influences, calc.max(4, doc.influences.len() + 1))
    },
    {
      title(words.purse)
      for (label, amount) in doc.purse { labelled(label, amount) }
      lines(doc.valuables.rows.map(((name, worth)) => [#name #h(1fr) #worth]), 2)
    },
  )
  side-by-side(
    (1fr, 1fr),
    ..("carried", "stored").map(place => {
      title(words.at(place))
      lines(doc.at(place), 6)
    }),
  )
  if doc.spells.len() > 0 {
    title(words.spells)
    lines(doc.spells.map(spell => [#strong(spell.name) #h(1mm) #small(spell.detail)]), 1)
  }
  gear-table(words.armour, doc.armour, words, (3fr, 22mm, 12mm, 13mm, 13mm, 3fr, 12mm), 4)
  gear-table(words.weapons, doc.weapons, words, (3fr, 31mm, 17mm, 13mm, 13mm, 17mm, 13mm, 2.4fr), 4)
  gear-table(words.vehicles, doc.vehicles, words, (3fr, 19mm, 18mm, 27mm, 13mm, 2.6fr), 2)
}
