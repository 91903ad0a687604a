using System;
using System.Linq;
using System.Threading;
using Arena;
using Lanyard;

/// <summary>Plays the arena with the classes that <c>lanyard gen</c> wrote, and prints how far it gets.</summary>
internal static class ArenaPlayer
{
    private static void Main(string[] arguments)
    {
        using (var client = new LanyardClient(Messages.Serializer))
        {
            string ball = null;
            bool done = false;
            client.Disconnected += why => throw new Exception(why.ToString());
            client.Refused += why => Console.WriteLine("refused " + why.Code);
            client.On<Welcome>(welcome => Console.WriteLine("life " + welcome.MaxLife));
            client.On<Joined>(joined => client.Send(new Input { MoveX = 0.5f, Rotation = 90, SkillId = 1 }));
            client.On<Snapshot>(snapshot =>
            {
                UnitInfo me = snapshot.Infos.Single(unit => unit.Uid == client.Name);
                ball = me.SkillId == 1 ? me.SkillData : ball;
                if (!done && snapshot.Balls.Any(flying => flying.BallId == ball && flying.SpeedX > 1))
                {
                    Console.WriteLine(me.Uid + " threw at " + me.Rotation);
                    done = true;
                }
            });
            client.Connect(arguments[0], new Login("mono"));
            client.Send(new Input());
            client.Send(new Join());
            while (!done)
            {
                client.Poll();
                Thread.Sleep(5);
            }
        }
    }
}
