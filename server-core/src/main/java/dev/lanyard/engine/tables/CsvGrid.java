package dev.lanyard.engine.tables;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import dev.lanyard.wire.Names;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A CSV file's cells, and the row that heads them. A spreadsheet's separator depends on its locale, so the file is split
 * by the one that brings out the record's columns.
 *
 * @param header the index of the row that names the most of them
 * @param failure why the rows end early; empty if they do not
 */
record CsvGrid(char separator, List<List<String>> rows, int header, int columnsFound, String failure) {
    private static final CsvMapper CSV =
            CsvMapper.builder().enable(CsvParser.Feature.WRAP_AS_ARRAY).build();
    private static final java.util.regex.Pattern NOT_IN_NAMES = java.util.regex.Pattern.compile("[^\\p{L}\\p{N}]");

    /** A title and notes may stand above the header, within this many rows. */
    private static final int MAX_HEADER_ROW = 50;

    static CsvGrid of(String text, Set<String> columns) {
        CsvGrid best = split(text, ',', columns, MAX_HEADER_ROW);
        for (char separator : ";\t|".toCharArray()) {
            CsvGrid grid = split(text, separator, columns, MAX_HEADER_ROW);
            best = grid.columnsFound > best.columnsFound ? grid : best;
        }
        return split(text, best.separator, columns, Integer.MAX_VALUE);
    }

    /** What the spellings of one name share: "Max HP", max_hp and maxHp. */
    static String key(String name) {
        return NOT_IN_NAMES.matcher(Names.key(name)).replaceAll("");
    }

    private static CsvGrid split(String text, char separator, Set<String> columns, int maxRows) {
        List<List<String>> rows = new ArrayList<>();
        String failure = "";
        try (MappingIterator<List<String>> lines = CSV.readerForListOf(String.class)
                .with(CsvSchema.emptySchema().withColumnSeparator(separator))
                .readValues(text)) {
            while (rows.size() < maxRows && lines.hasNextValue()) {
                rows.add(lines.nextValue());
            }
        } catch (IOException e) {
            failure = "a quote is not closed, or text follows a closing quote. Write a quote inside quotes as two.";
        }
        int header = 0;
        int most = 0;
        for (int i = 0; i < Math.min(rows.size(), MAX_HEADER_ROW); i++) {
            int found = (int) rows.get(i).stream()
                    .map(CsvGrid::key)
                    .distinct()
                    .filter(columns::contains)
                    .count();
            header = found > most ? i : header;
            most = Math.max(most, found);
        }
        return new CsvGrid(separator, rows, header, most, failure);
    }

    /** Empty if the row ends before it. */
    String cell(int row, int column) {
        List<String> cells = rows.get(row);
        return column < cells.size() ? Cells.trim(cells.get(column)) : "";
    }

    /** As a spreadsheet heads it: A to Z, then AA. */
    static String letters(int column) {
        return (column < 26 ? "" : letters(column / 26 - 1)) + (char) ('A' + column % 26);
    }
}
