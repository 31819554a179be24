// Grades a folder of submissions, writes the grades for a spreadsheet, and has the class play each other.
//
//   corebook run grade.js submissions grades.csv

const [folder, sheet] = args
assert(sheet, "Usage: corebook run grade.js FOLDER GRADES.csv")

const settings = {rules: "94", rounds: 100, seed: 1}
const grades = grade(folder, [classics.dwarf, classics.imp, classics.scanner, classics.paper], settings)
save(sheet, grades)
display(grades)

if (grades.warriors.length > 1) display(tournament(grades.warriors, settings))
