package text

import "io"

// ReadEnd returns up to limit bytes from the end of a file, as they are. It is
// for the files of programs that care nothing for encodings, such as git and shells.
func ReadEnd(path string, limit int64) (string, error) {
	f, info, err := Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := io.ReadAll(io.NewSectionReader(f, max(info.Size()-limit, 0), limit))
	return string(data), err
}
