package replay

// A Row is one cell of a listing.
type Row struct {
	Address int
	Label   string // that the address had when it was loaded
	Text    string
	Mark
	Waiting []int // for each warrior, how many of its processes are here
	Next    []int // the warriors whose next process is here
}

// Cells is a range of addresses, which may wrap around the end of the core.
type Cells struct{ First, Count int }

// Cells returns the range from one address to another, both included, with no cell twice.
func (s *Setup) Cells(from, to int) Cells {
	if to < from {
		return Cells{s.Wrap(from), s.Wrap(to-from) + 1}
	}
	return Cells{s.Wrap(from), min(to-from+1, s.Rules.CoreSize)}
}

// List returns a row for each of the Cells from one address to another.
func (s *Snapshot) List(from, to int) []Row {
	count := s.Cells(from, to).Count
	rows := make([]Row, count)
	for i := range rows {
		address := s.Wrap(from + i)
		rows[i] = Row{
			Address: address, Label: s.labelAt(address), Text: s.Text(address),
			Mark: s.marks[address], Waiting: make([]int, len(s.Warriors)),
		}
	}
	for warrior := range s.Warriors {
		for place, address := range s.Processes(warrior) {
			if i := s.Wrap(address - from); i < count {
				rows[i].Waiting[warrior]++
				if place == 0 {
					rows[i].Next = append(rows[i].Next, warrior)
				}
			}
		}
	}
	return rows
}
