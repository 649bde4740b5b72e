package reports

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"io"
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
	Explorer  *explorer
	Animation *animation
}

type chartView struct {
	Title string
	SVG   template.HTML
}

func (r *report) writePage(w io.Writer) error {
	page, err := template.New("index.html").Funcs(template.FuncMap{"text": words.Visible, "lines": words.VisibleLines, "cut": cutNote}).ParseFS(pageFiles, "page/index.html")
	if err != nil {
		return err
	}
	view := pageView{
		Style: template.CSS(pageFile("style.css")), Warnings: r.warnings(), Origins: r.origins(),
		Script: template.JS(pageFile("tables.js") + pageFile("explorer.js") + pageFile("animation.js")),
	}
	animated := map[string]bool{} // one for each puzzle is enough
	for i, s := range r.sections {
		v := sectionView{ID: fmt.Sprint("section-", i+1), Title: s.title(), Findings: s.findings(), Tables: s.sheets(false), Absences: r.absences(s), Explorer: s.explorer()}
		for _, f := range r.figures[s] {
			if f.missing == "" {
				// The drawing library has escaped all text in it.
				_, rest, _ := bytes.Cut(f.svg, []byte("<svg"))
				v.Charts = append(v.Charts, chartView{f.Title, "<svg" + template.HTML(rest)})
			}
		}
		if !animated[s.puzzle] {
			v.Animation = s.animation()
			animated[s.puzzle] = v.Animation != nil
		}
		view.Sections = append(view.Sections, v)
	}
	return page.Execute(w, view)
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
