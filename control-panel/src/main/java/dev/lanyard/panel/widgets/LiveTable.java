package dev.lanyard.panel.widgets;

import dev.lanyard.panel.model.Format;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.MouseEvent;

/** A table whose rows are replaced twice a second, while its selection, order and scroll position stay. */
public final class LiveTable<T> extends TableView<T> {
    private static final double ROW_HEIGHT = 28;

    private final ObservableValue<List<T>> rows;
    private final Function<T, Object> key;
    private final ReadOnlyObjectWrapper<Optional<T>> chosen = new ReadOnlyObjectWrapper<>(Optional.empty());
    private boolean replacing;
    private boolean endWanted;
    private boolean selectionWanted;

    /**
     * Makes a table with no columns yet.
     *
     * @param key tells which new row stands for an old one
     * @param empty says what will appear here
     */
    public LiveTable(ObservableValue<List<T>> rows, Function<T, Object> key, ObservableValue<String> empty) {
        this.rows = rows;
        this.key = key;
        setFixedCellSize(ROW_HEIGHT);
        setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
        setPlaceholder(Widgets.placeholder(empty));
        setSortPolicy(table -> true);
        comparatorProperty().addListener((observed, before, now) -> replace());
        rows.addListener((observed, before, now) -> replace());
        getSelectionModel().selectedItemProperty().addListener((observed, before, now) -> {
            if (!replacing) {
                chosen.set(Optional.ofNullable(now));
            }
        });
        replace();
    }

    /** The selected row. It becomes empty when that row goes, and never slips to a neighbour. */
    public ReadOnlyObjectProperty<Optional<T>> chosen() {
        return chosen.getReadOnlyProperty();
    }

    public TableColumn<T, T> text(String title, double width, Function<T, String> text) {
        return column(
                title,
                width,
                Comparator.comparing(text, String.CASE_INSENSITIVE_ORDER),
                cell -> write(cell, row -> Format.clip(text.apply(row), 300)));
    }

    /** A column that is sorted by its number, not by how that is written. */
    public TableColumn<T, T> number(
            String title, double width, ToDoubleFunction<T> number, DoubleFunction<String> format) {
        TableColumn<T, T> column = column(
                title,
                width,
                Comparator.comparingDouble(number),
                cell -> write(cell, row -> format.apply(number.applyAsDouble(row))));
        column.getStyleClass().add("number");
        return column;
    }

    public TableColumn<T, T> count(String title, double width, ToDoubleFunction<T> count) {
        return number(title, width, count, value -> value < 1e5 ? Format.count((long) value) : Format.compact(value));
    }

    /** A column of drawings. Each cell gets one node, which follows the row that the cell shows. */
    public void graphic(
            String title, double width, ToDoubleFunction<T> order, Function<ObservableValue<T>, Node> draw) {
        drawn(title, width, Comparator.comparingDouble(order), draw);
    }

    /** The same, for an order that is not that of a number. */
    public void drawn(String title, double width, Comparator<T> order, Function<ObservableValue<T>, Node> draw) {
        var unused = column(title, width, order, cell -> {
            // It stays while the cell is empty, since a node that is put back is styled afresh.
            Node drawing = draw.apply(cell.itemProperty());
            drawing.visibleProperty().bind(cell.itemProperty().isNotNull());
            cell.setGraphic(drawing);
        });
    }

    /** Gives the rows that need attention the style class {@code flagged}. */
    public void flag(Predicate<T> flagged) {
        setRowFactory(table -> {
            TableRow<T> row = new TableRow<>();
            return Widgets.styledIf(row.itemProperty().map(flagged::test).orElse(false), "flagged", row);
        });
    }

    /**
     * Keeps the rows in their own order, and a row selected and in view.
     *
     * @param picked hears of each row that the user selects or clicks, and of no other
     */
    public void track(ObservableValue<Optional<T>> wanted, Consumer<T> picked) {
        getColumns().forEach(column -> column.setSortable(false));
        var unused = wanted.subscribe(now -> {
            replacing = true;
            int index = now.map(getItems()::indexOf).orElse(-1);
            getSelectionModel().clearAndSelect(index);
            replacing = false;
            chosen.set(now);
            reveal();
        });
        rows.addListener((observed, before, now) -> reveal());
        getSelectionModel().selectedItemProperty().addListener((observed, before, now) -> {
            if (!replacing && now != null) {
                picked.accept(now);
            }
        });
        // A click on the row that is selected already changes no selection.
        addEventHandler(MouseEvent.MOUSE_CLICKED, event -> {
            for (Node node = event.getPickResult().getIntersectedNode(); node != null; node = node.getParent()) {
                if (node instanceof TableRow<?> row && !row.isEmpty() && row.isSelected()) {
                    picked.accept(getItems().get(row.getIndex()));
                    return;
                }
            }
        });
    }

    private void reveal() {
        selectionWanted = true;
        requestLayout();
    }

    /** Brings the last row into view. */
    public void showEnd() {
        endWanted = true;
        requestLayout();
    }

    /** Scrolls here, because only now is it known how many rows fit. */
    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        if (endWanted && lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
            endWanted = false;
            flow.layout();
            flow.setPosition(1);
        }
        if (selectionWanted && lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
            selectionWanted = false;
            Widgets.scrollIntoView(flow, getSelectionModel().getSelectedIndex());
        }
    }

    private void write(TableCell<T, T> cell, Function<T, String> text) {
        cell.textProperty().bind(cell.itemProperty().map(text));
    }

    private TableColumn<T, T> column(
            String title, double width, Comparator<T> order, Consumer<TableCell<T, T>> furnish) {
        TableColumn<T, T> column = new TableColumn<>(title);
        column.setPrefWidth(width);
        column.setMinWidth(Math.min(width, 40));
        column.setComparator(order);
        column.setCellValueFactory(cell -> new SimpleObjectProperty<>(cell.getValue()));
        column.setCellFactory(owner -> {
            TableCell<T, T> cell = new TableCell<>();
            furnish.accept(cell);
            return cell;
        });
        getColumns().add(column);
        return column;
    }

    private void replace() {
        List<T> next = new ArrayList<>(rows.getValue());
        if (getComparator() != null) {
            next.sort(getComparator());
        }
        if (replacing || next.equals(getItems())) {
            return;
        }
        Object selected = chosen.get().map(key).orElse(null);
        Optional<T> successor =
                next.stream().filter(row -> key.apply(row).equals(selected)).findFirst();
        replacing = true;
        getSelectionModel().clearSelection();
        getItems().setAll(next);
        successor.ifPresent(getSelectionModel()::select);
        replacing = false;
        chosen.set(successor);
    }
}
