package apply

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"automode-setup/scan/text"
)

// snapshot is a file's content at one moment.
type snapshot struct {
	data   []byte
	exists bool
}

func (s snapshot) equal(other snapshot) bool {
	return s.exists == other.exists && bytes.Equal(s.data, other.data)
}

// Read parses a file that will not be written. A missing one is empty.
func Read(path string) (*Doc, error) {
	disk, _, err := readOnce(path)
	if err != nil {
		return nil, errors.New(text.Warning("cannot be read", err))
	}
	return Parse(disk.data)
}

func readOnce(path string) (snapshot, time.Time, error) {
	var f *os.File
	var info fs.FileInfo
	err := retryWhileInUse(func() (err error) {
		f, info, err = text.Open(path)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return snapshot{}, time.Time{}, nil
	} else if err != nil {
		return snapshot{}, time.Time{}, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, MaxSize+1))
	if now, statErr := f.Stat(); statErr == nil { // it may have been truncated since it was opened
		info = now
	}
	return snapshot{data, true}, info.ModTime(), err
}

// settleTime is how long we wait for a file that looks half-written or has just vanished.
const settleTime = 2 * time.Second

// readSettled waits for a writer that has just truncated or removed the file.
func readSettled(path string, existed bool) (snapshot, error) {
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		disk, modified, err := readOnce(path)
		unsettled := existed && !disk.exists || time.Since(modified) < settleTime && cutShort(disk.data)
		if err != nil || !unsettled || time.Since(start) > settleTime {
			return disk, err
		}
	}
}

func cutShort(data []byte) bool {
	return !bytes.HasSuffix(bytes.TrimRight(data, " \t\r\n\x00"), []byte("}"))
}
