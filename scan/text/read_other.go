//go:build !unix

package text

import (
	"io"
	"os"
	"path/filepath"
)

// OpenFolder opens a folder to list it.
func OpenFolder(path string) (*os.File, error) { return os.Open(path) }

// readStart fills the buffer that it gets for a file of this size.
func readStart(folder *os.File, path string, buffer func(size int64) []byte) (data []byte, size int64, err error) {
	if folder != nil {
		path = filepath.Join(folder.Name(), path)
	}
	f, info, err := Open(path)
	if err != nil {
		return nil, 0, err
	}
	defer f.Close()
	data = buffer(info.Size())
	_, err = io.ReadFull(f, data)
	return data, info.Size(), err
}
