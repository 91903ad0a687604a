/** What users run besides the server: the command line, the generator of client code, and bots. */
@NullMarked
package dev.lanyard.tools;

import org.jspecify.annotations.NullMarked;
