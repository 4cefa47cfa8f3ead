//go:build unix

package text

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// OpenFolder is os.Open without its attempt to poll the folder, which takes five system calls.
func OpenFolder(path string) (*os.File, error) {
	fd, err := open(unix.AT_FDCWD, path, unix.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), path), nil
}

func open(folder int, path string, flags int) (int, error) {
	return uninterrupted(func() (int, error) { return unix.Openat(folder, path, flags|unix.O_RDONLY|unix.O_CLOEXEC, 0) })
}

// readStart fills the buffer that it gets for a file of this size. It goes
// around os.File, which takes longer to set up than a small file takes to read.
func readStart(folder *os.File, path string, buffer func(size int64) []byte) (data []byte, size int64, err error) {
	from := unix.AT_FDCWD
	if folder != nil {
		from = int(folder.Fd())
	}
	fd, err := open(from, path, unix.O_NONBLOCK)
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = unix.Close(fd) }()
	var info unix.Stat_t
	if _, err := uninterrupted(func() (int, error) { return 0, unix.Fstat(fd, &info) }); err != nil {
		return nil, 0, err
	}
	if info.Mode&unix.S_IFMT != unix.S_IFREG {
		return nil, 0, errIrregular
	}
	data = buffer(info.Size)
	for done := 0; done < len(data); {
		n, err := uninterrupted(func() (int, error) { return unix.Read(fd, data[done:]) })
		if err != nil || n == 0 {
			return data[:done], info.Size, err
		}
		done += n
	}
	return data, info.Size, nil
}

func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, unix.EINTR) {
			return n, err
		}
	}
}
