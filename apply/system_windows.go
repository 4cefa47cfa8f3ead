package apply

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// Windows tells only by trying, so the write itself reports a folder that is closed.
func writable(string) bool { return true }

// A new file takes its folder's access list.
func keepOwner(*os.File, fs.FileInfo) {}

// A rename over an open file is reported as a denial of access.
func inUse(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_ACCESS_DENIED)
}

// links counts the names of a file.
func links(path string) int {
	f, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer f.Close()
	var info windows.ByHandleFileInformation
	_ = windows.GetFileInformationByHandle(windows.Handle(f.Fd()), &info) // a failure leaves 0
	return int(info.NumberOfLinks)
}
