package grade

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlelab/puzzlelab/internal/labtest"
)

// tarred returns an archive of some files. One whose text starts with "->" is a link.
func tarred(files map[string]string) string {
	var data bytes.Buffer
	archive := tar.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if target, isLink := strings.CutPrefix(files[name], "->"); isLink {
			_ = archive.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: target})
			continue
		}
		_ = archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name]))})
		_, _ = archive.Write([]byte(files[name]))
	}
	_ = archive.Close()
	return data.String()
}

func gzipped(text string) string {
	var data bytes.Buffer
	w := gzip.NewWriter(&data)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return data.String()
}

// claiming returns the start of an archive whose one file has some size.
func claiming(size int64) string {
	var data bytes.Buffer
	_ = tar.NewWriter(&data).WriteHeader(&tar.Header{Name: "big", Size: size})
	return data.String()
}

func TestTarArchivesAreUnpackedWithinTheLimits(t *testing.T) {
	work := tarred(map[string]string{"./ada/main.py": "main", "./ada/lib/a.py": "a", "./ada/.git/HEAD": "", "./ada/other": "->../bo/main.py"})
	nested, many := work, map[string]string{}
	for range maxZips {
		nested = tarred(map[string]string{"inner.tar": nested})
	}
	for i := range maxFiles + 1 {
		many[fmt.Sprint(i)] = ""
	}
	const unpacked = "ada [lib/a.py main.py] main"
	for _, c := range [][3]string{
		{"ada.tar.gz", gzipped(work), unpacked}, {"ada.TGZ", gzipped(work), unpacked}, {"ada.tar", work, unpacked},
		{"ada.tar", tarred(map[string]string{"../../x.py": ""}), "leads out of its folder"},
		{"ada.tar", nested, "limit of 3 deep"},
		{"ada.tgz", gzipped(tarred(many)), "limit of 256 MiB in 10000 files"},
		{"ada.tgz", gzipped(claiming(1 << 40)), "limit of 256 MiB"},
		{"ada.tgz", gzipped(claiming(100)), "cannot be opened"},
		{"ada.tgz", "no archive at all", "cannot be opened"},
	} {
		class, _ := Open(labtest.Folder(t, map[string]string{c[0]: c[1]}), nil, false)
		files, _ := class.Submissions[0].files()
		top, names, err := unpack(files, t.TempDir())
		got := fmt.Sprint(err)
		if err == nil {
			got = filepath.ToSlash(fmt.Sprint(class.Submissions[0].Name, " ", names, " ", labtest.Read(t, top, "main.py")))
		}
		if !strings.Contains(got, c[2]) {
			t.Errorf("%s: %s, want %s", c[0], got, c[2])
		}
	}
	dir := labtest.Folder(t, map[string]string{"class/ada.py": "", "class/bo/.keep": ""})
	labtest.Run(t, dir, "ln", "class/ada.py", "class/bo/main.py")
	labtest.Run(t, dir, "tar", "-czf", "class.tar.gz", "./class")
	if class, err := Open(filepath.Join(dir, "class.tar.gz"), nil, false); err != nil || len(class.Submissions) != 2 || class.Close() != nil {
		t.Errorf("a whole class: %+v, %v", class, err)
	}
}
