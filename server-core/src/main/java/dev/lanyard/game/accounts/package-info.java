/**
 * Decides who a login is: bans, the join password, accounts' passwords and tokens, and the limit on attempts. None of
 * it runs on the main loop.
 */
@NullMarked
package dev.lanyard.game.accounts;

import org.jspecify.annotations.NullMarked;
