package apply

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// writeAtomic replaces path, which must not be a link, and keeps its mode and owner. A new file is private unless
// shared is set. If ready is not nil, it is called just before the rename, and its error stops the write. The
// caller holds the store's lock.
func writeAtomic(path string, data []byte, shared bool, ready func() error) (err error) {
	dir, prefix := filepath.Dir(path), "."+filepath.Base(path)+".automode-setup-"
	removeLeftovers(dir, prefix)
	temporary, err := os.CreateTemp(dir, prefix) // 0600 from the start
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = temporary.Close()
			_ = os.Remove(temporary.Name())
		}
	}()
	if _, err := temporary.Write(data); err != nil {
		return err
	}
	if old, statErr := os.Stat(path); statErr == nil {
		keepOwner(temporary, old)
		err = temporary.Chmod(old.Mode().Perm())
	} else if shared {
		err = temporary.Chmod(0o644)
	}
	if err = errors.Join(err, temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	err = retryWhileInUse(func() error {
		if ready != nil {
			if err := ready(); err != nil {
				return err
			}
		}
		return os.Rename(temporary.Name(), path)
	})
	if err != nil {
		return err
	}
	if folder, err := os.Open(dir); err == nil { // makes the rename durable where the system can
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}

// retryWhileInUse tries again for two seconds while another process has the file
// open, as virus scanners and editors on Windows do.
func retryWhileInUse(try func() error) error {
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		if err := try(); !inUse(err) || time.Since(start) > 2*time.Second {
			return err
		}
	}
}

// removeLeftovers deletes the temporary files of a run that was killed.
func removeLeftovers(dir, prefix string) {
	leftovers, _ := fs.Glob(os.DirFS(dir), prefix+"*")
	for _, name := range leftovers {
		_ = os.Remove(filepath.Join(dir, name))
	}
}

// makeFolder creates what is missing of dir: private, or open to all whatever the umask.
func makeFolder(dir string, shared bool) error {
	if _, err := os.Stat(dir); err == nil || !shared || dir == filepath.Dir(dir) {
		return os.MkdirAll(dir, 0o700)
	}
	return errors.Join(makeFolder(filepath.Dir(dir), true), os.MkdirAll(dir, 0o755), os.Chmod(dir, 0o755))
}
