package dev.lanyard.game.admin;

import dev.lanyard.admin.Ban;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.game.accounts.Authenticator;
import dev.lanyard.game.accounts.LoginRefusedException;
import dev.lanyard.game.accounts.Secrets;
import dev.lanyard.game.meters.Alerts;
import dev.lanyard.game.sessions.Ticket;
import dev.lanyard.storage.database.Store;
import dev.lanyard.storage.database.StoreException;
import dev.lanyard.wire.Names;
import io.netty.util.NetUtil;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** The admin commands for bans and passwords. Any thread may call them. */
public final class AccountCommands {
    private static final int MAX_REASON = 500;

    private final Store store;
    private final Authenticator authenticator;
    private final BiConsumer<Predicate<Ticket>, String> evict;

    /** {@code evict} disconnects those who are banned, with a reason. It is called on the store's thread. */
    public AccountCommands(Store store, Authenticator authenticator, BiConsumer<Predicate<Ticket>, String> evict) {
        this.store = store;
        this.authenticator = authenticator;
        this.evict = evict;
    }

    public CompletableFuture<Reply> execute(Command.AddBan ban) {
        return CompletableFuture.supplyAsync(() -> ban(ban), store.thread);
    }

    public CompletableFuture<Reply> execute(Command.RemoveBan unban) {
        return CompletableFuture.supplyAsync(() -> unban(unban.target()), store.thread);
    }

    public CompletableFuture<Reply> execute(Command.ResetPassword reset) {
        return CompletableFuture.completedFuture(reset.name()).thenComposeAsync(this::resetPassword, store.thread);
    }

    public CompletableFuture<List<Ban>> bans(Alerts alerts) {
        return CompletableFuture.supplyAsync(store.accounts::bans, store.thread).whenComplete((bans, failure) -> {
            if (failure == null) {
                alerts.clear("bans");
            } else {
                alerts.raise("bans", StoreException.explain(failure) + " Nobody can log in until that is mended.");
            }
        });
    }

    private Reply unban(String target) {
        boolean found = store.accounts.unban(target)
                || store.accounts.unban(asAddress(target).orElse(""));
        return found ? Reply.done(target + " is no longer banned.") : Reply.refused(target + " is not banned.");
    }

    private Reply ban(Command.AddBan ban) {
        String target = ban.address()
                ? asAddress(ban.target())
                        .orElseThrow(() -> new LoginRefusedException(ban.target() + " is not an IP address."))
                : ban.target();
        if (!ban.address() && Names.problem(target).isPresent()) {
            throw new LoginRefusedException(Names.problem(target).orElseThrow());
        } else if (ban.reason().length() > MAX_REASON) {
            throw new LoginRefusedException("The reason is limited to " + MAX_REASON + " characters.");
        }
        store.accounts.ban(target, ban.address(), ban.reason());
        Predicate<Ticket> banned = ticket -> ban.address()
                ? ticket.address().equals(target)
                : Names.key(ticket.name()).equals(Names.key(target));
        evict.accept(banned, LoginRefusedException.banned(ban.reason()).reply().reason());
        return Reply.done(target + " is banned.");
    }

    private CompletableFuture<Reply> resetPassword(String name) {
        if (store.accounts.passwordOf(name).isEmpty()) {
            throw new LoginRefusedException("There is no account called " + name + ".");
        }
        String password = Secrets.newPassword();
        return authenticator
                .hash(password)
                .thenApplyAsync(
                        hash -> {
                            store.accounts.setPassword(name, hash);
                            return Reply.done("The password of " + name + " is now " + password);
                        },
                        store.thread);
    }

    private static Optional<String> asAddress(String text) {
        return Optional.ofNullable(NetUtil.createInetAddressFromIpAddressString(text.strip()))
                .map(NetUtil::toAddressString);
    }
}
