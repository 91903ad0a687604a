using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;
using GameMessages;
using Lanyard;
using Lanyard.Json;

/// <summary>A client of NewerServerIT's game, with listeners that always throw. market.js is its twin.</summary>
internal sealed class Market
{
    private readonly LanyardClient client =
        new LanyardClient(Messages.Serializer) { Timeout = TimeSpan.FromMinutes(1), RequestTimeout = TimeSpan.FromMinutes(1) };

    private readonly SortedSet<string> failures = new SortedSet<string>(StringComparer.Ordinal);
    private readonly HashSet<Fruit> stock = new HashSet<Fruit>();
    private readonly View<Stall> stall;
    private int watched;
    private int? updated;

    private Market()
    {
        client.On<Gold>(gold => Console.WriteLine("misread " + gold.Gold_));
        stall = client.View<Stall>();
        stall.Watch<int>(view => { throw new Exception("selector"); }, (now, before) => { });
        stall.Updated += view => { throw new Exception("listener"); };
        stall.Watch(view => view.Visits, (visits, before) => watched = visits);
        stall.WatchMap(view => view.Stock, (fruit, count) => stock.Add(fruit), (fruit, count, before) => { throw new Exception("listener"); });
        stall.Updated += view =>
        {
            if (updated == null)
            {
                Console.WriteLine("loggedIn");
            }
            updated = view.Visits;
        };
    }

    private static void Main(string[] arguments)
    {
        var market = new Market();
        market.client.Connect(arguments[0], new Login("mono"));
        BlockingCollection<string> commands = Commands.Read();
        while (!commands.IsCompleted)
        {
            if (commands.TryTake(out string command, 1))
            {
                market.Report(command);
            }
            market.Poll();
        }
    }

    private void Poll()
    {
        try
        {
            client.Poll();
        }
        catch (Exception thrown)
        {
            failures.UnionWith(new AggregateException(thrown).Flatten().InnerExceptions.Select(failure => failure.Message));
        }
    }

    private async void Report(string command) => Console.WriteLine("done " + await Obey(command));

    private async Task<string> Obey(string command)
    {
        switch (command)
        {
            case "visit":
                await client.Request(new Visit());
                return $"{stall.Value.Visits} visits, watched {watched}, updated {updated}, {stock.Count} in stock, in a {client.Room.Type}";
            case "echo":
                return (await client.Request<Heard>(stall.Value)).Text;
            case "unknown":
                return string.Join(" ", stall.Value.Fruits.Select(fruit => UnknownConstants.NameOf((int)fruit) ?? fruit.ToString())
                    .Concat(stall.Value.Offers.Select(offer => (offer as UnknownOffer)?.TypeName ?? offer.GetType().Name)));
            default:
                return string.Join(" | ", failures);
        }
    }
}
