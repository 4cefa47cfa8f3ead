//go:build unix

package text

import (
	"errors"
	"syscall"
)

// readStart fills the buffer that it gets for a file of this size. It goes
// around os.File, which takes longer to set up than a small file takes to read.
func readStart(path string, buffer func(size int64) []byte) (data []byte, size int64, err error) {
	fd, err := uninterrupted(func() (int, error) {
		return syscall.Open(path, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	})
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = syscall.Close(fd) }()
	var info syscall.Stat_t
	if _, err := uninterrupted(func() (int, error) { return 0, syscall.Fstat(fd, &info) }); err != nil {
		return nil, 0, err
	}
	if info.Mode&syscall.S_IFMT != syscall.S_IFREG {
		return nil, 0, errIrregular
	}
	data = buffer(info.Size)
	for done := 0; done < len(data); {
		n, err := uninterrupted(func() (int, error) { return syscall.Read(fd, data[done:]) })
		if err != nil || n == 0 {
			return data[:done], info.Size, err
		}
		done += n
	}
	return data, info.Size, nil
}

func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}
