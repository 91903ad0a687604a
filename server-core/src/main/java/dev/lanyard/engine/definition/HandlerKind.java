package dev.lanyard.engine.definition;

import dev.lanyard.api.Admin;
import dev.lanyard.api.Filter;
import dev.lanyard.api.Handle;
import dev.lanyard.api.OnAdmit;
import dev.lanyard.api.OnBack;
import dev.lanyard.api.OnDrop;
import dev.lanyard.api.OnEnter;
import dev.lanyard.api.OnEvent;
import dev.lanyard.api.OnExit;
import dev.lanyard.api.OnJoin;
import dev.lanyard.api.OnLeave;
import dev.lanyard.api.OnStart;
import dev.lanyard.api.OnStop;
import dev.lanyard.api.OnTick;
import dev.lanyard.api.View;

/** What a controller's method is called for, and so what it can ask for. */
public enum HandlerKind {
    HANDLE(Handle.class, Need.OPTIONAL, Need.OPTIONAL),
    FILTER(Filter.class, Need.OPTIONAL, Need.OPTIONAL),
    START(OnStart.class, Need.NEVER, Need.NEVER),
    STOP(OnStop.class, Need.NEVER, Need.NEVER),
    JOIN(OnJoin.class, Need.OPTIONAL, Need.NEVER),
    LEAVE(OnLeave.class, Need.OPTIONAL, Need.NEVER),
    DROP(OnDrop.class, Need.OPTIONAL, Need.OPTIONAL),
    BACK(OnBack.class, Need.OPTIONAL, Need.OPTIONAL),
    ENTER(OnEnter.class, Need.OPTIONAL, Need.ALWAYS),
    EXIT(OnExit.class, Need.OPTIONAL, Need.ALWAYS),
    TICK(OnTick.class, Need.NEVER, Need.ALWAYS),
    ADMIT(OnAdmit.class, Need.OPTIONAL, Need.ALWAYS),
    VIEW(View.class, Need.OPTIONAL, Need.OPTIONAL),
    ADMIN(Admin.class, Need.OPTIONAL, Need.OPTIONAL),
    EVENT(OnEvent.class, Need.OPTIONAL, Need.OPTIONAL);

    enum Need {
        NEVER,
        OPTIONAL,
        ALWAYS
    }

    final Class<? extends java.lang.annotation.Annotation> annotation;
    final Need player;
    final Need room;

    HandlerKind(Class<? extends java.lang.annotation.Annotation> annotation, Need player, Need room) {
        this.annotation = annotation;
        this.player = player;
        this.room = room;
    }

    /** The annotation's name. */
    public String label() {
        return annotation.getSimpleName();
    }
}
