/**
 * What the pages' view models share: the link to one server, its recent figures and log, and the desktop around them.
 * Nothing here draws.
 */
@NullMarked
package dev.lanyard.panel.model;

import org.jspecify.annotations.NullMarked;
