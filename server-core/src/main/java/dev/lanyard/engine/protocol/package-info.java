/**
 * How frames and the framework's own messages look on a client's connection. Only this package and the message codecs
 * differ between protocols.
 */
@NullMarked
package dev.lanyard.engine.protocol;

import org.jspecify.annotations.NullMarked;
