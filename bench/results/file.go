package results

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/puzzlelab/puzzlelab/internal/rows"
	"github.com/puzzlelab/puzzlelab/internal/wholefile"
)

// Encode writes the document as JSON. It adds the fitted growth of each series, for
// scripts; readers work that out afresh.
func (d *Document) Encode(w io.Writer) error {
	file := struct {
		Document
		Growth []Growth `json:"growth,omitempty"`
	}{Document: *d}
	if d.Machine != nil {
		file.Growth = FitGrowth(d.Results)
	}
	if file.Results == nil {
		file.Results = []Entry{}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(file)
}

// Save writes the document to a file, whole or not at all.
func (d *Document) Save(path string) error {
	var b bytes.Buffer
	if err := d.Encode(&b); err != nil {
		return err
	}
	return wholefile.Write(path, b.Bytes())
}

// Load reads a results file, and checks it with [Document.Validate].
func Load(path string) (*Document, error) { return load(path, Decode) }

// LoadFigures is Load without the checks of one figure against another. It is for
// the gate, which compares them one by one: a total that was edited by hand, or in
// a merge, should show as a difference. The document may be unfit for a report.
func LoadFigures(path string) (*Document, error) { return load(path, decodeFigures) }

func load(path string, decode func([]byte) (*Document, error)) (*Document, error) {
	text, err := rows.ReadText(path)
	if err != nil {
		return nil, err
	}
	d, err := decode([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return d, nil
}

// Decode reads and checks a document. It ignores unknown fields, and refuses a
// newer format.
func Decode(data []byte) (*Document, error) {
	d, err := decodeFigures(data)
	if err == nil {
		err = d.Validate()
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

func decodeFigures(data []byte) (*Document, error) {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, errors.New("the file is empty, not a results document")
	}
	// The format comes first: a newer one may have changed any other field.
	var head struct {
		Format  int             `json:"format"`
		Results json.RawMessage `json:"results"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, damaged(data, err)
	}
	if head.Format > Format {
		return nil, fmt.Errorf("it has format %d, which is newer than this program's format %d: upgrade puzzlelab",
			head.Format, Format)
	}
	if head.Format < 1 || head.Results == nil {
		return nil, errors.New(`it is not a results document: "format" or "results" is missing`)
	}
	d := &Document{Seed: 1}
	if err := json.Unmarshal(data, d); err != nil {
		return nil, damaged(data, err)
	}
	return d, d.validateForm()
}

func damaged(data []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: it is damaged or cut off, or is not JSON: %w", line(e.Offset), err)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: it is damaged: the field %q cannot hold a JSON %s",
			line(e.Offset), e.Field, e.Value)
	}
	return fmt.Errorf("it is damaged: %w", err)
}
