package dev.lanyard.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a record as one row of a data table, which is a CSV or JSON file in the game's {@code data} folder.
 *
 * <pre>{@code
 * @Row("items") record Item(String id, String name, int price) {}   // data/items.csv
 *
 * @Handle void buy(Player player, Buy buy, Table<Item> items) {
 *     int price = items.get(buy.item()).price();
 * }
 * }</pre>
 *
 * <p>Saving the file changes the table in the running game, so keep a row's id in state, not the row.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Row {
    /** The file's name without {@code .csv} or {@code .json}. */
    String value();
}
