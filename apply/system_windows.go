package apply

import (
	"io/fs"
	"os"
)

// Windows tells only by trying, so the write itself reports a folder that is closed.
func writable(string) bool { return true }

// A new file takes its folder's access list.
func keepOwner(*os.File, fs.FileInfo) {}
