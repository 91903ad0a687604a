using System.Collections.Generic;

namespace Lanyard
{
    /// <summary>A player's characters, in a game that has them.</summary>
    public sealed class Characters
    {
        internal Characters(IReadOnlyList<string> names, string chosen)
        {
            Names = names;
            Chosen = chosen;
        }

        public IReadOnlyList<string> Names { get; }

        /// <summary>Empty until there is a choice.</summary>
        public string Chosen { get; }
    }
}
