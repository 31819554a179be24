// Searches for the best value of one EQU constant, and saves the warrior with it.
//
//   corebook run tune.js dwarf.red step tuned.red [CANDIDATES]

const [file, constant, output, candidates = 500] = args
assert(output, "Usage: corebook run tune.js WARRIOR.red CONSTANT OUTPUT.red [CANDIDATES]")

const opponents = [classics.scanner, classics.vampire, classics.clear]
const found = optimize(load(file), {[constant]: [1, 7999]}, opponents, {candidates: Number(candidates)})
save(output, found.best)
found
