// Package browsertest has the tests that use the console in Chromium, a file for each page.
// With BRICKYARD_SCREENSHOTS set to a folder, they save pictures of the pages there.
//
// This package is not offered to other programs.
package browsertest
