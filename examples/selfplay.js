// MAP-Elites with self-play. The archive keeps the best warrior of each behaviour: how many
// processes it spawns, and how many cells it touches. Each era's champion joins the opponents.
//
//   corebook run selfplay.js [ERAS] [GENERATIONS] [CHAMPION.red]

const [eras = 5, generations = 40, output = "champion.red"] = args
const rules = "nano"
const champions = [assemble("MOV 0, 1", {name: "Imp", rules})]
let archive = new Map()

function niche(warrior) {
  const {spawned, touched} = match(warrior, champions.at(-1), {rounds: 8, seed: 1, stats: true}).stats[0]
  return [Math.floor(Math.log2(1 + spawned)), Math.floor(touched / 10)]
}

function enter(warriors) {
  benchmark(warriors, champions, {rounds: "all"}).forEach(({score}, i) => {
    const [spawns, reach] = niche(warriors[i]), key = `${spawns} ${reach}`
    if (score > (archive.get(key)?.score ?? -1)) archive.set(key, {spawns, reach, score, warrior: warriors[i]})
  })
}

const elites = () => [...archive.values()].sort((a, b) => b.score - a.score).map(elite => elite.warrior)
const pick = warriors => warriors[Math.floor(Math.random() * warriors.length)]

for (const era of range(Number(eras))) {
  const survivors = [...elites(), ...champions]
  archive = new Map() // There is a new opponent, so the old scores no longer hold.
  enter(survivors)
  for (const _ of range(Number(generations))) {
    const parents = elites()
    enter(range(50).map(() => mutate(pick(parents))))
  }
  champions.push(assemble(elites()[0], {name: `Era ${era + 1}`}))
}

save(output, champions.at(-1))
const cells = [...archive.values()].sort((a, b) => a.spawns - b.spawns || a.reach - b.reach)
display(plot(cells, {type: "heatmap", x: "reach", y: "spawns", value: "score"}))
tournament(champions, {rounds: "all"})
