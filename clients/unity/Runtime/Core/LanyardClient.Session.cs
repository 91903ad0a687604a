using System;
using Lanyard.Framings;
using Lanyard.Transports;

namespace Lanyard
{
    // Logging in, dropping and coming back. Each step settles the state first and raises its event last, because
    // the game's code may throw, disconnect or connect again.
    public sealed partial class LanyardClient
    {
        private Route route;
        private Link link;
        private Login comeback;
        private TimeSpan grace;
        private Retries retries;

        private void Open(Login login)
        {
            byte[] request = framing.Request(
                Wire.Login,
                new Field("uid", 1, login.Name),
                new Field("password", 2, login.Password),
                new Field("token", 3, login.Token),
                new Field("register", 4, login.Register),
                framing.Direction(loggingIn: true),
                new Field("joinPassword", 6, login.JoinPassword),
                new Field("resume", 7, login.Resume));
            comeback = new Login(login.Name) { JoinPassword = login.JoinPassword, Token = login.Token };
            link = new Link(route, HeartbeatInterval);
            link.Send(request);
        }

        private Frame Receive(out TimeSpan arrived)
        {
            Frame frame;
            try
            {
                frame = link.Receive(out arrived);
            }
            catch (FormatException e)
            {
                arrived = TimeSpan.Zero;
                End(new Notice(Codes.Malformed, "The server does not speak " + serializer.Protocol + ": " + e.Message));
                return null;
            }
            string failure = frame == null ? link.Failure : null;
            if (failure != null)
            {
                Lose(new Notice(Codes.ConnectionLost, failure));
            }
            return frame;
        }

        private void Admitted(Frame reply)
        {
            if (State == ClientState.LoggedIn)
            {
                return;
            }
            State = ClientState.LoggedIn;
            string name = reply.Text("uid", 2);
            Name = name == "" ? comeback.Name : name;
            comeback.Token = Token = reply.Text("token", 3);
            ClientLog.Hide(Token);
            grace = TimeSpan.FromSeconds(reply.Int("graceSeconds", 6));
            held.ForEach(message => link.Send(message));
            held.Clear();
            bool resumed = reply.Flag("resumed", 5);
            Log((resumed ? "resumed as " : "logged in as ") + Name);
            (resumed ? Resumed : LoggedIn)?.Invoke();
        }

        private void Heed(Notice notice)
        {
            bool atTheDoor = State != ClientState.LoggedIn && notice.Code < Codes.Kicked;
            if (notice.Code == Codes.TimedOut || (atTheDoor && notice.Code == Codes.Busy))
            {
                Lose(notice);
            }
            else if (notice.Code == Codes.Kicked || notice.Code == Codes.ShuttingDown || atTheDoor)
            {
                End(notice);
            }
            else
            {
                Log(notice.RequestId == Wire.Notice ? "notice: " + notice : "request " + notice.RequestId + " refused: " + notice);
                bool running = notice.Code == Codes.GameResumed || notice.Code == Codes.GameRestarted;
                GamePaused = notice.Code == Codes.GamePaused || (GamePaused && !running);
                (notice.RequestId == Wire.Notice ? Noticed : Refused)?.Invoke(notice);
            }
        }

        private void Lose(Notice why)
        {
            CloseLink(flush: false);
            if (State == ClientState.LoggedIn && grace > TimeSpan.Zero)
            {
                State = ClientState.Resuming;
                retries = new Retries(grace);
                Log("dropped: " + why);
                Dropped?.Invoke(why);
            }
            else if (State != ClientState.Resuming || !retries.Schedule())
            {
                End(why);
            }
        }

        private void End(Notice why)
        {
            Reset(flush: false);
            Log("disconnected: " + why);
            Disconnected?.Invoke(why);
        }

        private void Reset(bool flush)
        {
            CloseLink(flush);
            held.Clear();
            State = ClientState.Disconnected;
        }

        private void CloseLink(bool flush)
        {
            link?.Close(flush);
            link = null;
            GamePaused = false;
        }

        private static void Log(string text) => ClientLog.Add("Lanyard: " + text);
    }
}
