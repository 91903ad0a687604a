/**
 * What clients and the server agree on, whatever the framing: ids, result codes, the size limit and the rules for
 * names.
 */
@NullMarked
package dev.lanyard.wire;

import org.jspecify.annotations.NullMarked;
