package outdir

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/puzzlelab/puzzlelab/internal/wholefile"
)

const (
	manifestName   = ".puzzlelab-manifest.json"
	manifestFormat = 1
)

// A manifest lists the files that the lab has written into a folder.
type manifest struct {
	Format int               `json:"format"`
	Files  map[string]record `json:"files"`

	isMigrated bool // it was worked out from the files of release 1, and has not been saved yet
}

type record struct {
	SHA256 string `json:"sha256"`           // of what was written; "" if that is not known
	Report bool   `json:"report,omitempty"` // it can be drawn again from results
	Beside string `json:"beside,omitempty"` // the file that it would have replaced
	Stale  bool   `json:"stale,omitempty"`  // it would have been removed, had it not been edited
}

func readManifest(dir string) (*manifest, error) {
	path := filepath.Join(dir, manifestName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return migrate(dir), nil
	}
	if err != nil {
		return nil, err
	}
	m := new(manifest)
	err = json.Unmarshal(data, m)
	if m.Format > manifestFormat {
		return nil, fmt.Errorf("%s has format %d, which is newer than this program's format %d: upgrade puzzlelab",
			path, m.Format, manifestFormat)
	}
	if err == nil {
		err = m.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("%s, which lists the lab's files, is damaged (%w): choose another folder", path, err)
	}
	return m, nil
}

// readManifestToChange is readManifest for a caller that goes on to replace or remove files.
func readManifestToChange(dir string) (*manifest, error) {
	m, err := readManifest(dir)
	if err == nil && m.isMigrated {
		err = backUp(dir, m)
	}
	return m, err
}

func (m *manifest) validate() error {
	if m.Files == nil {
		return errors.New("it has no list of files")
	}
	for name := range m.Files {
		if !filepath.IsLocal(filepath.FromSlash(name)) {
			return fmt.Errorf("%q lies outside the folder", name)
		}
	}
	return nil
}

// writeWith saves the manifest together with the files that it has come to list.
func (m *manifest) writeWith(dir string, files []wholefile.File) error {
	data, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	return wholefile.WriteAll(append(files, wholefile.File{
		Path: filepath.Join(dir, manifestName),
		Data: append(data, '\n'),
	}))
}

// hashOf reads and closes a file that has just been opened.
func hashOf(file io.ReadCloser, err error) (string, error) {
	if err != nil {
		return "", err
	}
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return hex.EncodeToString(sum.Sum(nil)), errors.Join(err, file.Close())
}

func hasHash(path, want string) bool {
	hash, err := hashOf(os.Open(path))
	return err == nil && hash == want
}
