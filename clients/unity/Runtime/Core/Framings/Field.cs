namespace Lanyard.Framings
{
    /// <summary>A field of one of the framework's requests: a string, a bool or an int that is not negative.</summary>
    internal struct Field
    {
        public readonly string Name;
        public readonly int Number;
        public readonly object Value;

        public Field(string name, int number, object value)
        {
            Name = name;
            Number = number;
            Value = value;
        }
    }
}
