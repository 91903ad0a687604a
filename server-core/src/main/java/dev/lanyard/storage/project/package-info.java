/**
 * Game folders: making one from a template, and compiling its Java and .proto files into classes. Builds are
 * checked for what a replay could not repeat, and stored for the journal.
 */
@NullMarked
package dev.lanyard.storage.project;

import org.jspecify.annotations.NullMarked;
