package apply

import "time"

// Write is one of our past writes, by what it did to the environment list.
type Write struct {
	Time          time.Time
	Before, After []string
}

// History lists the writes that can still be undone, oldest first.
func (f *File) History() (writes []Write) {
	for _, number := range f.store.numbers(stepFile) {
		if s, err := f.store.step(number, stepFile); err == nil {
			if before, after, err := s.documents(); err == nil {
				writes = append(writes, Write{s.Time, before.Rules(Environment), after.Rules(Environment)})
			}
		}
	}
	return writes
}
