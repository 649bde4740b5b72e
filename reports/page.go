package reports

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/puzzlelab/puzzlelab/internal/sheet"
	"github.com/puzzlelab/puzzlelab/internal/words"
)

//go:embed page
var pageFiles embed.FS

type pageView struct {
	Style    template.CSS
	Script   template.JS
	Warnings []string
	Sections []sectionView
	Origins  []origin
}

type sectionView struct {
	ID, Title string
	Findings  []string
	Tables    []sheet.Sheet
	Charts    []chartView
	Absences  []string
	Card      template.HTML
}

type chartView struct {
	Title string
	SVG   template.HTML
}

func (r *report) writePage(w io.Writer) error {
	page := pageView{Style: template.CSS(pageFile("style.css")), Warnings: r.warnings(), Origins: r.origins()}
	scripts, hasCard := []string{pageFile("tables.js")}, map[string]bool{}
	for i, s := range r.sections {
		v := sectionView{ID: fmt.Sprint("section-", i+1), Title: s.Title(), Findings: s.Findings(), Tables: s.Tables(false), Absences: r.absences(s)}
		for _, f := range r.figures[s] {
			if f.Missing == "" {
				// The drawing library has escaped all text in it.
				_, rest, _ := bytes.Cut(f.SVG, []byte("<svg"))
				v.Charts = append(v.Charts, chartView{f.Title, "<svg" + template.HTML(rest)})
			}
		}
		if card := s.Card(); card != nil && (!card.Once || !hasCard[s.Puzzle]) {
			var b strings.Builder
			if err := execute(&b, card.Template, map[string]any{"ID": v.ID, "Data": card.Data}); err != nil {
				return err
			}
			v.Card, hasCard[s.Puzzle] = template.HTML(b.String()), true
			scripts = append(scripts, slices.DeleteFunc(card.Scripts, func(script string) bool { return slices.Contains(scripts, script) })...)
		}
		page.Sections = append(page.Sections, v)
	}
	page.Script = template.JS(strings.Join(scripts, ""))
	return execute(w, pageFile("index.html"), page)
}

func execute(w io.Writer, text string, data any) error {
	t, err := template.New("page").Funcs(template.FuncMap{"text": words.Visible, "lines": words.VisibleLines, "cut": cutNote}).Parse(text)
	if err != nil {
		return err
	}
	return t.Execute(w, data)
}

func pageFile(name string) string {
	data, _ := pageFiles.ReadFile("page/" + name) // the browser tests would miss it
	return string(data)
}

// cutNote splits a note into its sentence and the lines to show as they are.
func cutNote(note string) [2]string {
	first, rest, _ := strings.Cut(note, "\n")
	return [2]string{first, rest}
}
