package io.mcmc.math.compile;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.D2I;
import static org.objectweb.asm.Opcodes.DALOAD;
import static org.objectweb.asm.Opcodes.DASTORE;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.I2D;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.SIPUSH;

import io.mcmc.math.graph.Node;
import io.mcmc.math.graph.Op;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Moves nodes between the operand stack, one method's local variables and the {@link Workspace}. */
final class Locals {
    static final String WORKSPACE = Type.getInternalName(Workspace.class);

    /** Every routine is an instance method of the workspace, the input and the output. */
    static final int PARAMETERS = 4;

    private final MethodVisitor method;
    private final Map<Node, Integer> slots = new HashMap<>();
    private int next = PARAMETERS;

    Locals(MethodVisitor method) {
        this.method = method;
    }

    static Type typeOf(Node node) {
        return switch (node.type()) {
            case REAL -> Type.DOUBLE_TYPE;
            case INTEGER -> Type.INT_TYPE;
            case REALS -> Type.getType(double[].class);
            case INTEGERS -> Type.getType(int[].class);
            case NONE -> Type.VOID_TYPE;
        };
    }

    int slot(Node node) {
        if (node.op() == Op.INPUT || node.op() == Op.OUTPUT) {
            return node.op() == Op.INPUT ? 2 : 3;
        }
        Integer slot = slots.get(node);
        if (slot == null) {
            slot = next;
            slots.put(node, slot);
            next += typeOf(node).getSize();
        }
        return slot;
    }

    void push(Node node) {
        if (!node.isConstant()) {
            method.visitVarInsn(typeOf(node).getOpcode(ILOAD), slot(node));
        } else if (typeOf(node).equals(Type.INT_TYPE)) {
            push((int) node.value());
        } else {
            method.visitLdcInsn(node.value());
        }
    }

    void push(int value) {
        if (value == (short) value) {
            method.visitIntInsn(SIPUSH, value);
        } else {
            method.visitLdcInsn(value);
        }
    }

    void pop(Node node) {
        method.visitVarInsn(typeOf(node).getOpcode(ISTORE), slot(node));
    }

    /** Fills a node's local variable from the workspace. */
    void fetch(Node node) {
        Type type = typeOf(node);
        if (type.equals(Type.getType(int[].class))) {
            pushPayload(node, int[].class);
        } else if (type.getSort() == Type.ARRAY) {
            pushPlace("arrays", "[[D", node);
            method.visitInsn(AALOAD);
        } else {
            pushPlace("values", "[D", node);
            method.visitInsn(DALOAD);
            if (type.equals(Type.INT_TYPE)) {
                method.visitInsn(D2I);
            }
        }
        pop(node);
    }

    /** Writes a real's or an integer's local variable to the workspace. */
    void publish(Node node) {
        pushPlace("values", "[D", node);
        push(node);
        if (typeOf(node).equals(Type.INT_TYPE)) {
            method.visitInsn(I2D);
        }
        method.visitInsn(DASTORE);
    }

    void pushPayload(Node node, Class<?> kind) {
        pushPlace("payloads", "[Ljava/lang/Object;", node);
        method.visitInsn(AALOAD);
        method.visitTypeInsn(CHECKCAST, Type.getInternalName(kind));
    }

    /** Pushes one of the workspace's tables, and a node's index in it. */
    void pushPlace(String field, String descriptor, Node node) {
        method.visitVarInsn(ALOAD, 1);
        method.visitFieldInsn(GETFIELD, WORKSPACE, field, descriptor);
        push(node.id());
    }
}
