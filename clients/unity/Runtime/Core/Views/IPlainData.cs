namespace Lanyard.Views
{
    /// <summary>
    /// Lets a view tell whether a value has changed, while <c>Equals</c> still compares identity. The classes that
    /// <c>lanyard gen</c> writes implement it; any other is compared with <c>Equals</c>.
    /// </summary>
    public interface IPlainData
    {
        bool SameAs(object other);
    }
}
