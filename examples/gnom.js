// Counts every round between two Gnoms, and sorts them by the second one's address modulo 5.
//
//   corebook run gnom.js

const all = match(classics.gnom, classics.gnom, {rounds: "all"})
display(all)

table(range(5).map(remainder => {
  const rounds = all.outcomes.filter(round => round.at % 5 === remainder)
  const count = winner => rounds.filter(round => round.winner === winner).length
  return {remainder, first: count(0), second: count(1), ties: count(null)}
}))
