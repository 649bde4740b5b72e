package rows

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 256 << 20

// ReadText returns a file's text as UTF-8 with plain line ends. See Decode.
func ReadText(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = f.Close() }()
	tooLarge := fmt.Errorf("%s: the file is too large: the limit is %d MiB", path, MaxBytes>>20)
	if info, err := f.Stat(); err == nil && info.Size() > MaxBytes {
		return "", tooLarge
	}
	// A pipe has no size. Reading it in pieces refuses an endless one in bounded memory.
	var pieces [][]byte
	for size := 0; ; {
		piece, err := io.ReadAll(io.LimitReader(f, 1<<20))
		if err != nil {
			return "", err
		}
		size += len(piece)
		if size > MaxBytes {
			return "", tooLarge
		}
		pieces = append(pieces, piece)
		if len(piece) == 0 || bytes.Contains(piece, make([]byte, 4)) {
			break // at the end, or at what Decode will refuse
		}
	}
	text, err := Decode(bytes.Join(pieces, nil))
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Decode reads UTF-8, UTF-16 with its byte-order mark, or else Windows-1252, and turns every kind of line end into
// "\n".
func Decode(data []byte) (string, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) {
		return "", errors.New("it is a workbook or an archive, not text: save it as CSV")
	}
	withoutMark := unicode.UTF8
	if !utf8.Valid(data) { // all of it, since the first accent may come late
		withoutMark = charmap.Windows1252
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(withoutMark.NewDecoder()), data)
	if err != nil {
		return "", fmt.Errorf("it is not text: %w", err)
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New(
			"it is not text: it contains zero bytes; if it is UTF-16 without a byte-order mark, save it as UTF-8")
	}
	// Files that were joined have marks in the middle, and DOS ended them with ^Z.
	text := strings.TrimSuffix(string(data), "\x1a")
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\uFEFF", "").Replace(text), nil
}
