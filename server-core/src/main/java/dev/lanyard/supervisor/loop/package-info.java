/** The supervisor's one thread and its clock, which tests replace. */
@NullMarked
package dev.lanyard.supervisor.loop;

import org.jspecify.annotations.NullMarked;
