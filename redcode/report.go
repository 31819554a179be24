package redcode

import "fmt"

func (a *assembler) refuse(message string) Diagnostics {
	return Diagnostics{{File: a.source.File, Message: message}}
}

// report records an error.
func (a *assembler) report(p problem) {
	if a.aborted || a.errors.has(p.at) {
		return
	}
	a.errors = append(a.errors, p)
	if len(a.errors) == maxProblems {
		a.abort(nowhere, "there are too many errors to go on")
	}
}

func (a *assembler) fail(at int32, format string, args ...any) {
	if !a.errors.has(at) {
		a.report(problem{at: at, message: fmt.Sprintf(format, args...)})
	}
}

// misfit records an error that other rules might cure.
func (a *assembler) misfit(at int32, format string, args ...any) {
	a.report(problem{at: at, message: fmt.Sprintf(format, args...), misfit: true})
}

// unfitToPlay records a misfit that does not keep a warrior from being shown.
func (a *assembler) unfitToPlay(at int32, format string, args ...any) {
	if !a.inspecting {
		a.misfit(at, format, args...)
	} else if a.mayWarn(at) {
		a.warnings = append(a.warnings, problem{at: at, message: fmt.Sprintf(format, args...), misfit: true})
	}
}

func (a *assembler) mayWarn(at int32) bool {
	return len(a.warnings) < maxProblems && !a.warnings.has(at)
}

func (a *assembler) warn(at int32, format string, args ...any) {
	if a.mayWarn(at) {
		a.warnings = append(a.warnings, problem{at: at, message: fmt.Sprintf(format, args...)})
	}
}

// warnLikePMARS records a warning that counts towards the nine at which pMARS gives up.
func (a *assembler) warnLikePMARS(at int32, format string, args ...any) {
	if a.mayWarn(at) {
		a.warn(at, format, args...)
		a.pmarsWarnings++
	}
}

// failOrWarn records a mistake that changes the warrior in a way that nobody means.
// It is an error, except for AssemblePMARS, as pMARS only warns of it.
func (a *assembler) failOrWarn(warn func(int32, string, ...any), at int32, mistake, consequence, cure string) {
	if a.asPMARS {
		warn(at, "%s, so %s", mistake, consequence)
	} else {
		a.fail(at, "%s; %s", mistake, cure)
	}
}

// abort records an error after which nothing more is tried.
func (a *assembler) abort(at int32, format string, args ...any) {
	if !a.aborted {
		a.errors = append(a.errors, problem{at: at, message: fmt.Sprintf(format, args...)})
		a.aborted = true
	}
}
