package rows

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	for name, data := range map[string]string{
		"UTF-8":                     "é\nb",
		"UTF-8 with marks":          "\uFEFFé\n\uFEFFb",
		"Windows-1252 from DOS":     "\xe9\r\nb\x1a",
		"an old Mac's line ends":    "é\rb",
		"line ends converted twice": "é\r\r\nb",
		"UTF-16LE":                  "\xff\xfe\xe9\x00\n\x00b\x00",
		"UTF-16BE":                  "\xfe\xff\x00\xe9\x00\n\x00b",
	} {
		if text, err := Decode([]byte(data)); text != "é\nb" || err != nil {
			t.Errorf("%s: %q, %v", name, text, err)
		}
	}
}

func TestTheFirstAccentMayComeLate(t *testing.T) {
	plain := strings.Repeat("Ada Lovelace,1234\n", 10_000)
	for _, last := range []string{"Zoë", "Zo\xeb"} {
		if text, err := Decode([]byte(plain + last)); text != plain+"Zoë" || err != nil {
			t.Errorf("%q is read as %q: %v", last, strings.TrimPrefix(text, plain), err)
		}
	}
}

func TestReadText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.csv")
	if _, err := ReadText(path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
	read := func(data string) (string, error) {
		if err := os.WriteFile(path, []byte(data), 0o666); err != nil {
			t.Fatal(err)
		}
		return ReadText(path)
	}
	long := strings.Repeat("1234\n", 250_000) // more than one piece
	if text, err := read(long); text != long || err != nil {
		t.Errorf("%d of %d bytes were read: %v", len(text), len(long), err)
	}
	const zeros = "it is not text: it contains zero bytes; if it is UTF-16 without a byte-order mark, save it as UTF-8"
	for data, want := range map[string]string{
		"PK\x03\x04":          "it is a workbook or an archive, not text: save it as CSV",
		"\xd0\xcf\x11\xe0":    "it is a workbook or an archive, not text: save it as CSV",
		"ab\x00\x00\x00\x00":  zeros,
		"\xe9\x00\n\x00b\x00": zeros,
		"\x00\xe9\x00\n\x00b": zeros,
	} {
		if _, err := read(data); err == nil || err.Error() != path+": "+want {
			t.Errorf("%q: %v", data, err)
		}
	}
	if err := os.Truncate(path, MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadText(path); err == nil || !strings.HasSuffix(err.Error(), "the limit is 256 MiB") {
		t.Errorf("a file that is too large: %v", err)
	}
}
