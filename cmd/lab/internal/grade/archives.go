package grade

import (
	"archive/tar"
	"archive/zip"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/lazy"
	"github.com/puzzlelab/puzzlelab/internal/rows"
)

// This file lists the regular files and the folders of zip and tar archives.

// maxClassBytes limits a tar archive that holds a whole class.
const maxClassBytes = 16 * maxSubmissionBytes

var archiveName = lazy.Regexp(`(?i)\.(zip|tar|tar\.gz|tgz|tar\.bz2)$`)

func isArchive(name string) bool { return archiveName().MatchString(name) }

// openArchive lists an archive's files, which can be read until it is closed. A tar archive must be unpacked for that,
// so it is refused at once if it has far more than some bytes.
func openArchive(at string, maxBytes int64) ([]file, io.Closer, error) {
	extension := strings.ToLower(path.Ext(at))
	if extension == ".zip" {
		return openZip(at)
	}
	packed, err := os.Open(at)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = packed.Close() }()
	var stream io.Reader = packed
	switch extension {
	case ".gz", ".tgz":
		stream, err = gzip.NewReader(packed)
		if err != nil {
			return nil, nil, err
		}
	case ".bz2":
		stream = bzip2.NewReader(packed)
	}
	return openTar(stream, maxBytes)
}

// nameInArchive returns a file's name with slashes. One that is no text becomes ".".
func nameInArchive(stored string) string {
	name, _ := rows.Decode([]byte(strings.ReplaceAll(stored, `\`, "/")))
	return path.Clean(name)
}

func openZip(at string) (files []file, _ io.Closer, _ error) {
	archive, err := zip.OpenReader(at)
	if archive == nil { // an unsafe name is an error too, but only that of its submission
		return nil, nil, err
	}
	for _, f := range archive.File {
		if f.Mode().IsDir() || strings.HasSuffix(f.Name, `\`) {
			files = append(files, folder(nameInArchive(f.Name)))
		} else if f.Mode().IsRegular() {
			files = append(files, file{nameInArchive(f.Name), int64(min(f.UncompressedSize64, 1<<50)), f.Open})
		}
	}
	return files, archive, nil
}

// A spool is a temporary file that holds the files of a tar archive, one after another.
type spool struct{ *os.File }

// Close removes the spool.
func (s spool) Close() error { return errors.Join(s.File.Close(), os.Remove(s.Name())) }

func openTar(stream io.Reader, maxBytes int64) ([]file, io.Closer, error) {
	temporary, err := os.CreateTemp("", "puzzlelab-tar-")
	if err != nil {
		return nil, nil, err
	}
	s := spool{temporary}
	files, err := s.fill(stream, maxBytes)
	if err != nil {
		return nil, nil, errors.Join(err, s.Close())
	}
	return files, s, nil
}

func (s spool) fill(stream io.Reader, maxBytes int64) (files []file, _ error) {
	// Which folders are a tool's own is known only at the end. They do not count, but must be read too.
	const clutterFactor = 4
	limited := &io.LimitedReader{R: stream, N: clutterFactor * maxBytes}
	archive := tar.NewReader(limited)
	offset := int64(0)
	byName := map[string]file{}
	for {
		header, err := archive.Next()
		switch {
		case limited.N == 0 || err == nil && header.Size > clutterFactor*maxBytes-offset:
			return nil, errTooLarge
		case errors.Is(err, io.EOF):
			return files, nil
		case err != nil:
			return nil, err
		}
		name := nameInArchive(header.Name)
		if header.Typeflag == tar.TypeDir {
			files = append(files, folder(name))
		}
		// Of several names for one file, all but the first are stored as hard links.
		if original, ok := byName[nameInArchive(header.Linkname)]; ok && header.Typeflag == tar.TypeLink {
			files = append(files, file{name, original.size, original.open})
		}
		if header.Typeflag != tar.TypeReg || hasClutter(name) {
			continue
		}
		if _, err := io.Copy(s, archive); err != nil && limited.N > 0 {
			return nil, err
		}
		start := offset
		open := func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(s, start, header.Size)), nil }
		byName[name] = file{name, header.Size, open}
		files, offset = append(files, byName[name]), offset+header.Size
	}
}
