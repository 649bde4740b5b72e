package lab

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/puzzlelab/puzzlelab/cmd/lab/internal/grade"
	"github.com/puzzlelab/puzzlelab/internal/outside"
	"github.com/puzzlelab/puzzlelab/internal/process"
)

// This file has the flags that say how a submission is run, for a whole class or in --overrides for one.

func addTerms(cmd *cobra.Command, t *grade.Terms) {
	cmd.Flags().Var(&value{"[EXT=]COMMAND", "", func(text string) error {
		language, err := process.ParseLanguage(text)
		if err == nil && slices.ContainsFunc(t.Languages, language.IsForSameFiles) {
			return errors.New("an earlier --run is for the same files: give only one")
		}
		t.Languages = append(t.Languages, language)
		return err
	}}, "run", "how to run the files with an extension, or else all unknown ones, as in 'rb=ruby {file}'")
	markRepeatable(cmd, "run")
	addList(cmd, "function", "a,b", "call the first of these functions that a submission has, in place of running it",
		func(name string) error {
			t.Functions = append(t.Functions, name)
			if !outside.IsFunctionName(name) {
				return errors.New("give only the name of a function, as in hanoi")
			}
			return nil
		})
}

// overridden returns a class's terms with the flags for one submission on top.
func overridden(class grade.Terms, puzzle string, flags []string) (own grade.Terms, err error) {
	cmd, talk := new(cobra.Command), new(outsideFlags)
	addTerms(cmd, &own)
	talk.addSettings(cmd, puzzle)
	cmd.Flags().StringVar(&own.Main, "main", "", "")
	cmd.Flags().SetOutput(io.Discard)
	talk.settings = class.Settings
	err = cmd.Flags().Parse(flags)
	if err == nil && cmd.Flags().NArg() > 0 {
		err = fmt.Errorf("%q belongs to no flag", cmd.Flags().Arg(0))
	}
	if err == nil {
		err = checkFlagsIn(cmd, forOneSubmission)
	}
	if err != nil {
		return own, fmt.Errorf(
			"%w; one submission can have --main, --run, --function, the flags of its dialogue, and its "+
				"limits, but the rules are those of the whole class", err)
	}
	own.Settings = talk.settings
	if cmd.Flags().Changed("intro") {
		own.Hints.Intro = &talk.intro
	}
	if i := slices.IndexFunc(own.Languages, process.Language.IsWholeCommand); i >= 0 {
		own.Command = own.Languages[i].Command
	}
	if !cmd.Flags().Changed("function") && !cmd.Flags().Changed("run") {
		own.Functions = class.Functions
	}
	own.Languages = append(own.Languages, class.Languages...)
	return own, nil
}
