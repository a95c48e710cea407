// The GM's screen, in three columns. sheets/printing/services.py prepares what `job` holds.

#import "parts.typ": display, fitted, rule, small

#let job = json("job.json")

#set document(title: job.title)
#set text(font: "Alegreya Sans", size: 8.5pt, lang: job.language, number-type: "lining", ligatures: false)
#set par(leading: 0.45em, spacing: 0.8em)
#set page(
  paper: job.paper,
  flipped: true,
  columns: 3,
  margin: (x: 11mm, top: 10mm, bottom: 14mm),
  footer: context small(grid(columns: (1fr, auto), job.key, [#job.credit · #counter(page).display()])),
)

#let panel(data) = block(breakable: false, above: 3.6mm, width: 100%, {
  block(below: 1.8mm, display(10pt, data.title))
  if data.rows != () {
    let width = data.rows.first().len()
    table(
      columns: if width == 3 { (auto, 1fr, 1fr) } else { (auto,) * (width - 1) + (1fr,) },
      inset: (x, y) => (left: if x == 0 { 0mm } else { 2mm }, y: 1mm),
      stroke: (x, y) => (bottom: rule),
      ..data.head.map(small),
      ..data.rows.map(row => (strong(row.first()), ..row.slice(1))).flatten(),
    )
  }
  for (words, mark) in data.rulings { par[#words #if mark != "" { small[\[#mark\]] }] }
})

#display(16pt, fitted(job.title))
#for (title, panels) in job.chapters {
  block(above: 5mm, below: 0mm, width: 100%, inset: (bottom: 1.2mm), stroke: (bottom: 0.8pt), sticky: true, display(13pt, title))
  panels.map(panel).join()
}
