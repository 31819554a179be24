// Plays two warriors, and explains the first one's quickest defeat.
// Exits with 1 unless the first wins more rounds, so a build can depend on it.
//
//   corebook run duel.js mine.red theirs.red [ROUNDS]

const [mine, theirs, rounds = 500] = args
assert(theirs, "Usage: corebook run duel.js MINE.red THEIRS.red [ROUNDS]")

const result = match(load(mine), load(theirs), {rounds: Number(rounds)})
display(result)

const [quickest] = result.outcomes
  .map((outcome, round) => ({...outcome, round}))
  .filter(outcome => outcome.winner === 1)
  .sort((a, b) => a.cycles - b.cycles)
if (quickest) display(result.replay(quickest.round).explain())

if (result.wins[0] <= result.wins[1]) process.exit(1)
