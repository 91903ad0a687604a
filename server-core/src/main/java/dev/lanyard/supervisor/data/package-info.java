/** A server's data folder: which one it is, its lock and permissions, its backups and exports. */
@NullMarked
package dev.lanyard.supervisor.data;

import org.jspecify.annotations.NullMarked;
