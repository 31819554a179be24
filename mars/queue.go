package mars

// A queue holds a warrior's processes, next first, in a window that slides along a slice.
type queue struct {
	addresses []int32
	head      int
}

func (q *queue) len() int         { return len(q.addresses) - q.head }
func (q *queue) waiting() []int32 { return q.addresses[q.head:] }

func (q *queue) pop() int32 {
	q.head++
	return q.addresses[q.head-1]
}

func (q *queue) push(address int32) {
	// Slide back only past a gap as long as the window, so a push costs one move at most.
	if len(q.addresses) == cap(q.addresses) && q.head > q.len()+256 {
		q.addresses, q.head = q.addresses[:copy(q.addresses, q.waiting())], 0
	}
	q.addresses = append(q.addresses, address)
}

// reset leaves one process.
func (q *queue) reset(address int32) {
	q.addresses, q.head = append(q.addresses[:0], address), 0
}
