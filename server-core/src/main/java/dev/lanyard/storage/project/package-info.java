/**
 * Game folders: making one from a template, and compiling its Java and .proto files into classes.
 */
@NullMarked
package dev.lanyard.storage.project;

import org.jspecify.annotations.NullMarked;
