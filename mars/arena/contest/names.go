package contest

import "fmt"

// DistinctNames tells equal names apart: the second "Imp" becomes "Imp (2)".
func DistinctNames(names []string) []string {
	taken := make(map[string]bool, len(names))
	for _, name := range names {
		taken[name] = true
	}
	count := make(map[string]int, len(names))
	distinct := make([]string, len(names))
	for i, name := range names {
		distinct[i] = name
		if count[name] == 0 {
			count[name] = 1
			continue
		}
		for taken[distinct[i]] {
			count[name]++
			distinct[i] = fmt.Sprintf("%s (%d)", name, count[name])
		}
		taken[distinct[i]] = true
	}
	return distinct
}
