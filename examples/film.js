// Saves a battle as a player for the browser, an animation and a space-time picture.
//
//   corebook run film.js FOLDER

const [folder] = args
assert(folder, "Usage: corebook run film.js FOLDER")

const round = battle(classics.paper, classics.stone, {at: 4000})
save(`${folder}/battle.html`, round)
save(`${folder}/battle.gif`, round)
save(`${folder}/spacetime.png`, round.spacetime())
round.explain()
