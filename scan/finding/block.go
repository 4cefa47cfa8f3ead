package finding

import (
	"time"

	"automode-setup/scan/name"
)

// Block is a call that auto mode's classifier refused.
type Block struct {
	Time         time.Time
	Category     string
	Programs     []string
	Destinations []name.Name
}
