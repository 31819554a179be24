// Package e2e tests the built program against real Jupyter and browsers.
//
// The files named for a driver hold no tests: they work a browser, or a page in it.
// A test skips where a tool that it needs is not on PATH, or fails if
// COREBOOK_REQUIRE_TOOLS is set. With COREBOOK_SCREENSHOTS set to a folder, the
// browser tests leave pictures there.
package e2e
